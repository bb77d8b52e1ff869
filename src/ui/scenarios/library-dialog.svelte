<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Trash from '@lucide/svelte/icons/trash';
  import { EXAMPLES } from '../../lessons/examples';
  import { app, Query, scenarios } from '../client';
  import Dialog from '../kit/dialog.svelte';
  import EmptyState from '../kit/empty-state.svelte';
  import Tabs from '../kit/tabs.svelte';
  import { attempt } from '../kit/toasts.svelte';
  import { openExample } from '../learn/open-example';
  import { ownScenarios, removeScenario, renameScenario, switching } from './actions';

  let { tab, onclose }: { tab: 'mine' | 'examples' | 'deleted'; onclose: () => void } = $props();
  const mine = new Query(ownScenarios);
  const deleted = new Query(() => scenarios.listRemoved());
  let erasing = $state(false);
  const tabs = $derived([
    { value: 'mine', label: 'In this browser', count: mine.value?.length },
    { value: 'examples', label: 'Examples' },
    { value: 'deleted', label: 'Deleted', count: deleted.value?.length },
  ] as const);

  const when = (time = 0): string =>
    new Date(time).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });

  function leaveFor(open: () => Promise<unknown>): void {
    onclose();
    void attempt(open);
  }
</script>

{#snippet entry(name: string, detail: string, open: () => Promise<unknown>)}
  <button class="ghost entry" onclick={() => leaveFor(open)}>
    <bdi>{name}</bdi><small class="muted">{detail}</small>
  </button>
{/snippet}

<Dialog title="Scenarios" isGeneral {onclose}>
  <Tabs label="Scenarios" {tabs} bind:value={tab}>
    <ul class="plain-list">
      {#if tab === 'mine'}
        {#each mine.value ?? [] as { id, name, updatedAt, damaged } (id)}
          <li>
            {@render entry(name, `Changed ${when(updatedAt)}`, () => switching(scenarios.open(id)))}
            {#if damaged}<span class="tag deny">Damaged</span>{/if}
            {#if id === app.scenarioId}<span class="tag accent">Open now</span>{/if}
            <button
              class="ghost icon"
              aria-label="Rename {name}"
              title="Rename"
              onclick={() => renameScenario(id, name)}
            >
              <Pencil />
            </button>
            <button
              class="ghost icon"
              aria-label="Duplicate {name}"
              title="Duplicate"
              onclick={() => attempt(() => switching(scenarios.duplicate(id)))}
            >
              <Copy />
            </button>
            <button
              class="ghost icon"
              aria-label="Delete {name}"
              title="Delete"
              onclick={() => attempt(() => removeScenario(id, name))}
            >
              <Trash />
            </button>
          </li>
        {/each}
      {:else if tab === 'examples'}
        {#each EXAMPLES as { id, name, summary } (id)}
          <li>{@render entry(name, summary, () => openExample(id))}</li>
        {/each}
      {:else}
        {#each deleted.value ?? [] as { id, name, removedAt } (id)}
          <li>
            <span class="entry"><bdi>{name}</bdi><small class="muted">Deleted {when(removedAt)}</small></span>
            <button aria-label="Restore {name}" onclick={() => attempt(() => scenarios.restore(id))}>
              Restore
            </button>
          </li>
        {/each}
      {/if}
    </ul>
    {#if tab === 'deleted' && deleted.value?.length}
      <div class="row">
        <span class="grow muted">{erasing ? 'This cannot be undone.' : 'Each is kept for 30 days.'}</span>
        <button
          class={['danger', { primary: erasing }]}
          onclick={() => (erasing ? attempt(scenarios.emptyRemoved) : (erasing = true))}
          onblur={() => (erasing = false)}
        >
          {erasing ? 'Yes, erase them for good' : 'Erase them now…'}
        </button>
      </div>
    {:else if tab === 'deleted'}
      <EmptyState title="Nothing deleted">A deleted scenario waits here for 30 days.</EmptyState>
    {/if}
  </Tabs>
</Dialog>

<style>
  li {
    display: flex;
    align-items: center;
    gap: var(--space-1);
  }
  .entry {
    display: grid;
    flex: 1;
    justify-content: start;
    gap: 0;
    padding: var(--space-2) 10px;
    font-weight: 500;
    text-align: start;
    overflow-wrap: anywhere;
  }
  small {
    font-weight: 400;
  }
</style>
