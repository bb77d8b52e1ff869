<script lang="ts">
  import type { Answer } from '../../worker/features/ask';
  import PinButton from '../checks/pin-button.svelte';
  import { app } from '../client';
  import { address } from '../shell/address.svelte';
  import Verdict from './verdict.svelte';
  import Walkthrough from './walkthrough.svelte';

  const { answer }: { answer: Answer } = $props();
  const { question, decision, check } = $derived(answer);
  const chosen = $derived(
    /^[1-9]\d*$/.test(address.params.step ?? '') ? Number(address.params.step) - 1 : undefined,
  );
  /** Filters and masks that do not apply can wait until after the steps. */
  const isNarrowed = $derived(decision.narrowings.some(({ applies }) => applies !== 'no'));
</script>

{#snippet narrowings()}
  {#if decision.narrowings.length > 0}
    {#await import('./narrowings.svelte') then { default: Narrowings }}<Narrowings
        narrowings={decision.narrowings}
      />{/await}
  {/if}
{/snippet}

<Verdict {decision}>
  <PinButton {question} {check} />
</Verdict>
{#if decision.unknowns.length > 0}
  {#await import('./unknown-answer.svelte') then { default: UnknownAnswer }}<UnknownAnswer
      {question}
      unknowns={decision.unknowns}
    />{/await}
{/if}
{#if isNarrowed}{@render narrowings()}{/if}
{#if decision.steps.length > 0}<Walkthrough
    {decision}
    {chosen}
    onstep={(index) => address.set({ step: String(index + 1) }, { replace: true })}
  />{/if}
{#if !isNarrowed}{@render narrowings()}{/if}
{#if app.settled}
  {#await import('../share/share-decision.svelte') then { default: ShareDecision }}
    <div class="row no-print"><ShareDecision {question} /></div>
  {/await}
  {#await import('../advice/advice-panel.svelte') then { default: AdvicePanel }}<AdvicePanel
      {question}
      result={decision.result}
    />{/await}
{/if}
