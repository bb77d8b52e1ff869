<!-- @component Above a list: why some of its answers are unknown, and how to settle them. -->
<script lang="ts">
  import type { Gap } from '../../worker/access/answer-row';
  import UnknownFacts from './unknown-facts.svelte';

  const { gaps }: { gaps: readonly Gap[] } = $props();
</script>

{#if gaps.length > 0}
  <section class="notice unknown" aria-label="What is not known">
    <p>Some answers here depend on facts that the scenario lacks:</p>
    <UnknownFacts {gaps} alike />
  </section>
{/if}
