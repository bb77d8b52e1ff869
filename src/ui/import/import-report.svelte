<script lang="ts">
  import type { Snippet } from 'svelte';
  import { counted, formatCount, listed } from '../../model/wording';
  import type { Preview } from '../../worker/features/imports';
  import BrokenBy from '../checks/broken-by.svelte';
  import Tabs from '../kit/tabs.svelte';
  import Difference from '../what-if/difference.svelte';
  import Unseen from '../what-if/unseen.svelte';
  import UnknownList from './unknown-list.svelte';

  const { preview, children }: { preview: Preview; children: Snippet } = $props();
  const { notes, unknown, additions, removals, planChanges, canImport, pair } = $derived(preview);
  const tabs = $derived(
    (
      [
        { value: 'removed', label: 'Goes', count: removals.total },
        { value: 'drift', label: 'Not in the code', count: preview.byHand.length },
        { value: 'access', label: 'Who gains and loses', count: pair ? undefined : 0 },
        { value: 'skipped', label: 'Skipped', count: notes.skipped.count },
        { value: 'warning', label: 'Warnings', count: notes.warning.count },
        { value: 'kept', label: 'Entered by hand', count: notes.kept.count },
        { value: 'unknown', label: 'Still unknown', count: unknown.length },
        { value: 'guessed', label: 'Guessed', count: notes.guessed.count },
      ] as const
    ).filter(({ count }) => count !== 0),
  );
  let chosen = $state<(typeof tabs)[number]['value']>();
  const tab = $derived(
    tabs.find(({ value }) => value === chosen) ??
      tabs.find(({ value }) => value === 'removed' || value === 'drift' || value === 'skipped') ??
      tabs[0],
  );
</script>

{#snippet rest(total: number, shown: number)}
  {#if total > shown}<p class="muted">And {formatCount(total - shown)} more.</p>{/if}
{/snippet}

<p class={['notice', { deny: !canImport }]} role="status">
  {#if !canImport}
    Nothing here can be imported.
  {:else}
    {#if additions.length > 0}Adds {listed(additions)}.{:else if !planChanges && !preview.usage}Adds no
      objects or grants.{/if}
    {#if removals.counts.length > 0}<strong>Removes {listed(removals.counts)}.</strong>{/if}
    {#if preview.asOf && !preview.isOnlyUsage}{preview.asOf}.{/if}
    {#if preview.usage}{preview.usage} Usage stays in this browser, out of links and files.{/if}
    {#if planChanges}
      <!-- All that a folder changes may be one entry of the draft, which a count would make look small. -->
      The {preview.code ? 'comparison' : 'plan'} opens as a what-if draft{planChanges.length === 1
        ? `: “${planChanges[0]}”`
        : ` with ${counted(planChanges.length, 'change')}`}.
      {#if !preview.merges && preview.files.length === 1}A plan knows only what Terraform manages. To see
        everyone who loses access, add your exports, or merge it into an imported estate.{/if}
    {/if}
  {/if}
</p>
<Unseen sentences={preview.unseen} />
{#if pair && tab?.value !== 'access'}{#key pair}<BrokenBy {pair} />{/key}{/if}
{@render children()}

{#if tab}
  <Tabs label="Report" {tabs} value={tab.value} onchange={(value) => (chosen = value)}>
    {#if tab.value === 'access'}
      {#if pair}{#key pair}<Difference {pair} />{/key}{/if}
    {:else}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
      <div class="notes" tabindex="0" role="group" aria-label={tab.label}>
        {#if tab.value === 'unknown'}
          <UnknownList kinds={unknown} />
        {:else if tab.value === 'drift'}
          <ul class="plain-list">
            {#each preview.byHand as line, at (at)}<li>{line}</li>{/each}
          </ul>
        {:else if tab.value === 'removed'}
          <ul class="plain-list">
            {#each removals.lines as line, at (at)}<li>{line}</li>{/each}
          </ul>
          {@render rest(removals.total, removals.lines.length)}
        {:else}
          {const { shown, count } = $derived(notes[tab.value])}
          {#if tab.value === 'kept'}<p class="muted">These stay, although the files lack them.</p>{/if}
          <ul class="plain-list">
            {#each shown as note (note)}
              <li class="placed"><span class="mono muted">{note.places}</span> <span>{note.text}</span></li>
            {/each}
          </ul>
          {@render rest(count, shown.length)}
        {/if}
      </div>
    {/if}
  </Tabs>
{/if}

<style>
  .notes {
    max-height: 14rem;
    overflow-y: auto;
    overflow-wrap: anywhere;
  }
  li {
    padding-block: var(--space-1);
  }
  .placed {
    display: grid;
    grid-template-columns: minmax(0, 1fr) minmax(0, 3fr);
    gap: var(--space-3);
  }
</style>
