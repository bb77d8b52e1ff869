<script lang="ts">
  import Flask from '@lucide/svelte/icons/flask-conical';
  import { formatCount } from '../../model/wording';
  import { app, drafts, feature, Query } from '../client';
  import { openOffboarding } from '../advice/contribution';
  import { importFiles } from '../import/import-files';
  import EmptyState from '../kit/empty-state.svelte';
  import { hrefOf } from '../shell/address.svelte';
  import Difference from './difference.svelte';
  import { reported } from './draft-actions';
  import ExportChange from './export-change.svelte';
  import Unseen from './unseen.svelte';

  const pair = { before: 'base', after: 'current' } as const;
  const changes = feature<typeof import('../../worker/features/draft-changes')>('draft-changes');
  const contents = new Query(() => changes.contents());
  const unseen = new Query(() => changes.unseen());

  async function toggle(index: number, box: HTMLInputElement): Promise<void> {
    const wanted = box.checked;
    if (!(await reported(drafts.switchChange(index, wanted)))) box.checked = !wanted;
  }
</script>

<Unseen sentences={unseen.value ?? []} />
{#if !app.draft}
  <EmptyState icon={Flask} title="Try a change before you make it">
    Start a draft and edit anything. You see who gains and who loses access and what breaks, and the scenario
    stays as it is until you keep the draft.
    {#snippet actions()}<button class="primary" onclick={() => drafts.start()}> Start a draft </button><button
        onclick={() => importFiles()}
      >
        Preview a Terraform plan…
      </button><button onclick={() => openOffboarding()}>Offboard someone…</button>{/snippet}
  </EmptyState>
{:else if app.draft.changes.length === 0}
  <EmptyState icon={Flask} title="The draft has no changes yet">
    Select something in the tree and edit it, apply a fix from an answer, or <a href={hrefOf('sql')}>
      run SQL
    </a>. The effect appears here.
  </EmptyState>
{:else}
  <div class="stack">
    <h2>Changes</h2>
    <ol class="card plain-list" aria-label="Changes in the draft">
      {#each app.draft.changes as { label, enabled }, index (index)}
        {const told = $derived(contents.value?.[index])}
        <li class="row">
          <label class={{ muted: !enabled }}>
            <input
              type="checkbox"
              checked={enabled}
              onchange={({ currentTarget }) => toggle(index, currentTarget)}
            />
            <span>{label}</span>
            {#if !enabled}<span class="tag" aria-hidden="true">off</span>{/if}
          </label>{#if told?.parts}<button
              class="small no-print"
              title="Make each edit a change of its own, to switch on or off"
              onclick={() => reported(changes.split(index))}
            >
              Split
            </button>{/if}
          {#if told?.items.length}<small class="muted">
              {told.items.join('. ')}.{told.total > told.items.length
                ? ` And ${formatCount(told.total - told.items.length)} more.`
                : ''}
            </small>{/if}
        </li>
      {/each}
    </ol>
    <ExportChange {pair} />
    <div class="row">
      <h2 class="grow">Effect on access</h2>
      <a class="no-print" href={hrefOf('access', { tab: 'map' })}>Show on the map</a>
    </div>
    <Difference {pair} />
  </div>
{/if}

<style>
  ol {
    max-height: 40vh;
    padding: var(--space-2) var(--space-4);
    overflow: auto;
    overflow-wrap: anywhere;
  }
  li {
    justify-content: space-between;
    row-gap: 0;
  }
  small {
    flex-basis: 100%;
    padding: 0 0 var(--space-1) 1.5rem;
  }
  h2 {
    margin-top: var(--space-2);
  }
</style>
