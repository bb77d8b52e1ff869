<script lang="ts">
  import type { Snippet } from 'svelte';
  import { counted, formatCount, listed } from '../../model/wording';
  import type { Preview } from '../../worker/features/imports';
  import Tabs from '../kit/tabs.svelte';
  import Unseen from '../what-if/unseen.svelte';
  import UnknownList from './unknown-list.svelte';

  const { preview, children }: { preview: Preview; children: Snippet } = $props();
  const { notes, unknown, additions, planChanges, canImport } = $derived(preview);
  const tabs = $derived([
    { value: 'skipped', label: 'Skipped', count: notes.skipped.count },
    { value: 'warning', label: 'Warnings', count: notes.warning.count },
    { value: 'guessed', label: 'Guessed', count: notes.guessed.count },
    { value: 'unknown', label: 'Still unknown', count: unknown.length },
  ] as const);
  let chosen = $state<(typeof tabs)[number]['value']>();
  const value = $derived(chosen ?? tabs.find(({ count }) => count > 0)?.value ?? 'skipped');
  const label = $derived(tabs.find((tab) => tab.value === value)?.label);
</script>

<p class={['notice', { deny: !canImport }]} role="status">
  {#if !canImport}
    Nothing here can be imported. The reasons are below.
  {:else}
    {#if additions.length > 0}Adds {listed(additions)}.{:else if !planChanges}Adds no objects or grants.{/if}
    {#if planChanges}
      The plan opens as a what-if draft with {counted(planChanges.length, 'change')}.
      {#if !preview.merges && preview.files.length === 1}A plan knows only what Terraform manages. To see
        everyone who loses access, add your exports, or merge it into an imported estate.{/if}
    {/if}
  {/if}
</p>
<Unseen sentences={preview.unseen} />
{@render children()}

<Tabs label="Report" {tabs} {value} onchange={(tab) => (chosen = tab)}>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="notes" tabindex="0" role="group" aria-label={label}>
    {#if value === 'unknown' && unknown.length > 0}
      <p class="muted">An answer that depends on one of these reads “unknown”, and never “denied”.</p>
      <UnknownList kinds={unknown} />
    {:else if value !== 'unknown' && notes[value].count > 0}
      {const { shown, count } = $derived(notes[value])}
      <ul class="plain-list">
        {#each shown as note (note)}
          <li><span class="mono muted">{note.places}</span> <span>{note.text}</span></li>
        {/each}
      </ul>
      {#if count > shown.length}<p class="muted">
          And {formatCount(count - shown.length)} more.
        </p>{/if}
    {:else}
      <p class="muted">Nothing.</p>
    {/if}
  </div>
</Tabs>

<style>
  .notes {
    max-height: 11rem;
    overflow-y: auto;
    overflow-wrap: anywhere;
  }
  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr) minmax(0, 3fr);
    gap: var(--space-3);
    padding-block: var(--space-1);
  }
</style>
