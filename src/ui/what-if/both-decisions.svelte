<!-- @component One question in a dialog, stepped through after a change and, unless `afterOnly`, before it. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { BothDecisions } from '../../worker/what-if/decisions';
  import DetachedDecision from '../ask/detached-decision.svelte';
  import { askHref } from '../ask/question-address';
  import { RESULT_WORDS } from '../ask/wording';
  import Tabs from '../kit/tabs.svelte';

  const { both, afterOnly, onleave }: { both: BothDecisions; afterOnly?: boolean; onleave: () => void } =
    $props();
  const SIDES = [
    { value: 'before', word: 'Before' },
    { value: 'after', word: 'After' },
  ] as const;
  let side = $state<'before' | 'after'>(untrack(() => (both.after || afterOnly ? 'after' : 'before')));
  const steps = $state<{ before?: number; after?: number }>({});
  const decision = $derived(both[side]);
  const tabs = $derived(
    SIDES.map(({ value, word }) => {
      const result = both[value]?.result;
      return { value, label: `${word}: ${result ? RESULT_WORDS[result] : 'not there'}` };
    }),
  );
</script>

{#snippet stepped()}
  {#if decision}
    <DetachedDecision {decision} chosen={steps[side]} onstep={(index) => (steps[side] = index)}>
      {#if side === 'after' && both.open}<a href={askHref(both.open)} onclick={onleave}>Open in Ask</a>{/if}
    </DetachedDecision>
  {:else}
    <p class="muted">This version lacks the principal, object or workspace that the question names.</p>
  {/if}
{/snippet}

{#if afterOnly}{@render stepped()}{:else}<Tabs
    label="Version"
    {tabs}
    bind:value={side}
    children={stepped}
  />{/if}
