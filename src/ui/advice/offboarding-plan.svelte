<script lang="ts">
  import { formatCount } from '../../model/wording';
  import type { OfferedOffboarding } from '../../worker/features/offboarding';
  import EntityChip from '../kit/entity-chip.svelte';
  import AndMore from '../kit/and-more.svelte';
  import LostUse from '../usage/lost-use.svelte';
  import BreakList from './break-list.svelte';
  import Fold from '../kit/fold.svelte';
  import ProposalScript from './proposal-script.svelte';
  import ProposalSteps from './proposal-steps.svelte';

  const { plan }: { plan: OfferedOffboarding } = $props();
  const { leaver, breaks, successions, unfilled, unknownOwners, grants, remaining, unsure, proposal } =
    $derived(plan);
</script>

<LostUse pair={{ before: 'current', after: { edits: proposal.edits } }} />
{#if unknownOwners > 0}
  <p class="notice unknown">
    The scenario does not know who owns or runs {unknownOwners === 1
      ? 'one object'
      : `${formatCount(unknownOwners)} objects`}. More may break than is shown here, as may what was not
    imported.
  </p>
{/if}
{#if breaks.total > 0}
  <h3>What breaks if {leaver.name} is just deactivated</h3>
  <BreakList {breaks} label="What breaks" />
{:else}
  <p class={['notice', { allow: successions.total === 0 && unknownOwners === 0 }]}>
    No view, share, dashboard, job or pinned check {unknownOwners > 0 ? 'is known to break' : 'breaks'} when {leaver.name}
    is deactivated.
  </p>
{/if}

{#if successions.total > 0}
  <h3>Hand over first</h3>
  <table>
    <thead><tr><th>Object</th><th>Role</th><th>Goes to</th></tr></thead>
    <tbody>
      {#each successions.items as { entity, role, to, breaks: urgent }, index (index)}
        <tr>
          <td><EntityChip type={entity.type} name={entity.name || 'Account'} /></td>
          <td>
            {role}
            {#if urgent}<span class="tag deny">would break</span>{/if}
          </td>
          <td>
            {#if to}<EntityChip type={to.type} name={to.name} />{:else}<span class="tag unknown">
                nobody yet
              </span>{/if}
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
  <AndMore page={successions} />
  {#if unfilled > 0}<p class="notice unknown">
      Choose a successor above for what has nobody to take it.
    </p>{/if}
{/if}

{#if grants.total > 0}
  <h3>So that it goes on working</h3>
  <ul aria-label="Further changes">
    {#each grants.items as text, index (index)}<li>{text}</li>{/each}
  </ul>
  <AndMore page={grants} />
{/if}

{#if remaining.total > 0}
  <h3>What breaks all the same</h3>
  <BreakList breaks={remaining} label="What still breaks" />
{:else if breaks.total > 0 && unsure.total + unfilled + unknownOwners === 0}
  <p class="notice allow">With these changes made first, nothing in this scenario breaks.</p>
{/if}

{#if unsure.total > 0}
  <h3>What may break all the same</h3>
  <BreakList breaks={unsure} label="What may still break" />
{/if}

{#if proposal.edits.length > 0}
  <div>
    <Fold label="Every change, and who can apply it"><ProposalSteps steps={proposal.steps} /></Fold>
    <Fold label="SQL, CLI or Terraform"><ProposalScript {proposal} fileName="offboarding" /></Fold>
  </div>
{/if}

<style>
  table {
    width: 100%;
    table-layout: fixed;
  }

  th:first-child {
    width: 45%;
  }

  /* Names often differ only at their ends. */
  td :global(.truncate) {
    white-space: normal;
  }

  li,
  td {
    overflow-wrap: anywhere;
  }

  @media (max-width: 599px) {
    th,
    td {
      padding-inline: 0;
    }

    td :global(svg) {
      display: none;
    }
  }
</style>
