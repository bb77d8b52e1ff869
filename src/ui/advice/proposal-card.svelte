<!-- @component One verified set of edits: who can make it, what else it does, its script, and buttons to apply it. -->
<script lang="ts">
  import type { QuestionText } from '../../model/question';
  import type { Offer } from '../../worker/offers';
  import { app, Query } from '../client';
  import { accept, copyRequest, proposals } from './api';
  import Consequences from './consequences.svelte';
  import Fold from '../kit/fold.svelte';
  import Waiting from '../what-if/waiting.svelte';
  import ProposalScript from './proposal-script.svelte';
  import ProposalSteps from './proposal-steps.svelte';

  interface Props {
    proposal: Offer;
    /** The name of the fold that holds the difference in access. */
    effects: string;
    best?: boolean;
    /** The questions that it fixes, if it is something to ask others for. */
    questions?: QuestionText[];
  }

  const { proposal, effects, best, questions }: Props = $props();
  const id = $props.id();
  const asked = new Query(() => !proposal.losses && proposals.losses(proposal));
  const losses = $derived(proposal.losses ?? asked.value);
</script>

<article class="stack" aria-labelledby={id}>
  <div class="row">
    <strong {id} class="grow">{proposal.title}</strong>
    <span class="row no-print">
      {#if questions}
        <button
          class="small"
          title="A message for whoever can apply it, with the reason and the script"
          aria-describedby={id}
          onclick={() => copyRequest(proposal, questions)}
        >
          Copy a request
        </button>
      {/if}
      <button
        class={['small', { primary: best }]}
        title="Changes this scenario only, never Databricks"
        aria-describedby={id}
        onclick={() => accept(proposal)}
      >
        {app.draft ? 'Add to the draft' : 'Apply'}
      </button>
      {#if !app.draft}
        <button class="small" aria-describedby={id} onclick={() => accept(proposal, true)}>
          Try in a draft
        </button>
      {/if}
    </span>
  </div>
  <ProposalSteps steps={proposal.steps} />
  <Waiting query={asked} label="Looking for what is lost…">
    {#if losses?.total}
      {#if app.hasUsage}
        {#await import('../usage/lost-use.svelte') then { default: LostUse }}
          <LostUse pair={{ before: 'current', after: { edits: proposal.edits } }} />
        {/await}
      {/if}
      <Consequences label="What is lost" page={losses} />
    {/if}
  </Waiting>
  {#if proposal.breaks.total > 0}<Consequences label="What it breaks" page={proposal.breaks} grave />{/if}
  {#each proposal.notes as note (note)}<p class="notice unknown">{note}</p>{/each}
  <div class="folds no-print">
    <Fold label={effects}>
      {#await import('../what-if/difference.svelte') then { default: Difference }}
        <Difference pair={{ before: 'current', after: { edits: proposal.edits } }} />
      {/await}
    </Fold>
    <Fold label="SQL, CLI or Terraform"><ProposalScript {proposal} /></Fold>
  </div>
</article>

<style>
  article {
    --gap: var(--space-2);
  }

  strong {
    min-width: 12em;
    overflow-wrap: anywhere;
  }

  .folds {
    display: flex;
    flex-wrap: wrap;
    gap: 0 var(--space-4);
  }

  .folds > :global(details[open]) {
    flex: 1 0 100%;
    min-width: 0;
  }

  .folds > :global(details > summary) {
    color: var(--accent);
    font-weight: 400;
  }
</style>
