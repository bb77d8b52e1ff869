<!-- @component The answer in one sentence, with all that qualifies it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Decision } from '../../engine/explain/decision';
  import { abridged } from '../../model/wording';
  import VerdictBadge from '../kit/verdict-badge.svelte';
  import { blockersIn } from './blockers';
  import RuleNote from './rule-note.svelte';
  import { RESULT_WORDS } from './wording';

  interface Props {
    decision: Decision;
    onstep: (index: number) => void;
    element?: HTMLElement;
    children: Snippet;
  }

  let { decision, onstep, element = $bindable(), children }: Props = $props();
  const applied = $derived(decision.narrowings.filter(({ applies }) => applies === 'yes'));
  const masked = $derived([...new Set(applied.flatMap(({ column }) => column ?? []))]);
  const blocked = $derived(decision.result === 'deny' ? blockersIn(decision.steps) : []);
  const areSeveral = $derived(
    blocked.flatMap(({ causes }) => causes.flatMap(({ steps }) => steps)).length > 1,
  );
</script>

<section class={['card stack', decision.result]} aria-label="Verdict" tabindex="-1" bind:this={element}>
  <div class="row">
    <VerdictBadge large verdict={decision.result} />
    {#if applied.some(({ kind }) => kind === 'rowFilter')}<span class="tag unknown">
        Rows are filtered
      </span>{/if}
    {#if masked.length > 0}<span class="tag unknown">Masked: {abridged(masked)}</span>{/if}
    {#if decision.narrowings.some(({ applies }) => applies === 'unknown')}<span class="tag unknown">
        May be filtered or masked
      </span>{/if}
  </div>
  <div class="row actions no-print">{@render children()}</div>
  <p class="summary" role="status">{areSeveral ? decision.headline : decision.summary}</p>
  {#if areSeveral}
    {#await import('./blocker-list.svelte') then { default: BlockerList }}
      {#key decision.summary}<BlockerList {blocked} {onstep} />{/key}
    {/await}
  {/if}
  {#if decision.caveats.length > 0}
    <p class="muted">{decision.caveats.join(' ')}</p>
  {/if}
  {#each decision.assumptions as { rule, other, otherResult } (rule.id)}
    <div class="notice unknown">
      <strong>Rests on an assumption</strong>
      <RuleNote {rule} />
      <p>
        <strong>The other reading:</strong>
        {other} The answer would then be <strong>{RESULT_WORDS[otherResult]}</strong>.
      </p>
    </div>
  {/each}
  {#if decision.error}
    <p class="error">
      <span class="muted">Databricks would typically print</span><samp class="mono">{decision.error}</samp>
    </p>
  {/if}
</section>

<style>
  section {
    --gap: var(--space-2);
    padding-block: var(--space-3);
    border-inline-start: 4px solid var(--unknown);
    outline: none;
    overflow-wrap: anywhere;
  }
  section.allow {
    border-inline-start-color: var(--allow);
  }
  section.deny {
    border-inline-start-color: var(--deny);
  }
  /* On a phone the answer comes before what can be done with it. */
  .actions {
    order: 1;
  }
  @container view (min-width: 640px) {
    section {
      display: grid;
      grid-template-columns: minmax(0, 1fr) auto;
    }
    .actions {
      order: 0;
      align-self: start;
    }
    .actions ~ :global(*) {
      grid-column: 1 / -1;
    }
  }
  .summary {
    font-size: 1.08rem;
    font-weight: 500;
    line-height: 1.4;
  }
  .error {
    display: grid;
    padding: 6px 10px;
    border-radius: var(--radius);
    background: var(--sunken);
    font-size: var(--text-sm);
  }
  samp {
    white-space: pre-wrap;
  }
</style>
