<!-- @component One question, stepped through before and after a change. -->
<script lang="ts">
  import type { Question } from '../../model/entity';
  import type { Comparing } from '../../worker/what-if/compared';
  import DetachedDecision from '../ask/detached-decision.svelte';
  import { askHref } from '../ask/question-address';
  import { RESULT_WORDS } from '../ask/wording';
  import { Query } from '../client';
  import Dialog from '../kit/dialog.svelte';
  import Tabs from '../kit/tabs.svelte';
  import { whatIf } from './api';

  const { comparing, question, onclose }: { comparing: Comparing; question: Question; onclose: () => void } =
    $props();
  const both = new Query(() => whatIf.decisions(comparing, question));
  const SIDES = [
    { value: 'before', word: 'Before' },
    { value: 'after', word: 'After' },
  ] as const;
  let side = $state<'before' | 'after'>('after');
  const steps = $state<{ before?: number; after?: number }>({});
  const tabs = $derived(
    SIDES.map(({ value, word }) => {
      const result = both.value?.[value]?.result;
      return { value, label: `${word}: ${result ? RESULT_WORDS[result] : 'not there'}` };
    }),
  );
</script>

<Dialog title="Before and after" size="large" {onclose}>
  {#if both.value}
    {const decision = $derived(both.value[side])}
    <Tabs label="Version" {tabs} bind:value={side}>
      {#if decision}
        <DetachedDecision {decision} chosen={steps[side]} onstep={(index) => (steps[side] = index)}>
          {#if side === 'after' && both.value.open}<a href={askHref(both.value.open)} onclick={onclose}>
              Open in Ask
            </a>{/if}
        </DetachedDecision>
      {:else}
        <p class="muted">This version lacks the principal, object or workspace that the question names.</p>
      {/if}
    </Tabs>
  {:else if both.error}<p class="notice deny" role="alert">{both.error}</p>{/if}
</Dialog>
