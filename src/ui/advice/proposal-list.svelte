<!-- @component The best proposal, with the others folded under it. -->
<script lang="ts">
  import type { Proposal } from '../../worker/advice/proposal';
  import Fold from './fold.svelte';
  import ProposalCard from './proposal-card.svelte';

  const { proposals, effects }: { proposals: readonly Proposal[]; effects: string } = $props();
  const [best, ...others] = $derived(proposals);
</script>

{#if best}<ProposalCard proposal={best} {effects} best />{/if}
{#if others.length > 0}
  <div class="others">
    <Fold label={others.length === 1 ? '1 other way' : `${others.length} other ways`}>
      {#each others as proposal, index (index)}
        <div class="other"><ProposalCard {proposal} {effects} /></div>
      {/each}
    </Fold>
  </div>
{/if}

<style>
  .others,
  .other + .other {
    padding-top: var(--space-2);
    border-top: 1px solid var(--border);
  }
</style>
