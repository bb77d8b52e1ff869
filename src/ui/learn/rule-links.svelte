<!-- @component Links from a rule to its entry in the reference, and to the lesson that teaches it. -->
<script lang="ts">
  import { lessonTeaching } from '../../lessons/course';
  import { hrefOf } from '../shell/address.svelte';

  const { rule }: { rule: string } = $props();
  const lesson = $derived(lessonTeaching(rule));
</script>

<a href={hrefOf('reference', { entry: `rule:${rule}` })}>Reference</a>
{#if lesson}<a href={hrefOf('learn', { lesson })}>Lesson</a>{/if}
