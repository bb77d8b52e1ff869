<script lang="ts">
  import type { Answer } from '../../worker/features/ask';
  import PinButton from '../checks/pin-button.svelte';
  import { app } from '../client';
  import Verdict from './verdict.svelte';
  import Walkthrough from './walkthrough.svelte';

  const { answer }: { answer: Answer } = $props();
  const { question, decision, check } = $derived(answer);
</script>

<Verdict {decision}>
  <PinButton {question} {check} />
</Verdict>
{#if decision.narrowings.length > 0}
  {#await import('./narrowings.svelte') then { default: Narrowings }}<Narrowings
      narrowings={decision.narrowings}
    />{/await}
{/if}
{#if decision.steps.length > 0}<Walkthrough {decision} />{/if}
{#if app.settled}
  {#await import('../share/share-decision.svelte') then { default: ShareDecision }}
    <div class="row no-print"><ShareDecision {question} /></div>
  {/await}
{/if}
