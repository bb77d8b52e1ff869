<!-- @component Loads the lesson panel while a lesson is the open scenario. -->
<script lang="ts">
  import { LESSON_SLOT } from '../../lessons/lesson';
  import { app } from '../client';
  import { address } from '../shell/address.svelte';
  import Lazy from '../shell/lazy.svelte';
</script>

{#if app.settled && app.scenarioId.startsWith(LESSON_SLOT) && !['learn', 'reference'].includes(address.view)}
  {#key app.scenarioId}<Lazy load={() => import('./lesson-panel.svelte')} />{/key}
{/if}
