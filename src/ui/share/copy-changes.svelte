<!-- @component Every fact in which a teammate's copy differs, and the draft that comes with it. -->
<script lang="ts">
  import { formatCount } from '../../model/wording';
  import type { Copy } from '../../worker/features/files';
  import { Query } from '../client';
  import ShowMore from '../forms/show-more.svelte';
  import Waiting from '../what-if/waiting.svelte';
  import { files } from './api';

  const { copy }: { copy: Copy } = $props();
  let limit = $state(50);
  const changes = new Query(() => files.changesIn(copy.arrival, limit));
</script>

{#snippet list(label: string, sentences: readonly string[])}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <ul class="card" aria-label={label} tabindex="0">
    {#each sentences as sentence, index (index)}<li>{sentence}</li>{/each}
  </ul>
{/snippet}

<Waiting query={changes} label="Comparing…" />
{#if changes.value?.total}
  <h3>What replacing yours would do <span class="tag">{formatCount(changes.value.total)}</span></h3>
  {@render list('Changes in their copy', changes.value.items)}
  <ShowMore page={changes.value} bind:limit />
{:else if changes.value}
  <p class="muted">Their copy says the same as yours{copy.theirDraft ? '' : ', in another layout'}.</p>
{/if}
{#if copy.theirDraft}
  <h3>It comes with a what-if draft</h3>
  {#if copy.theirDraft.length > 0}
    {@render list(
      'Changes in their draft',
      copy.theirDraft.map(({ label, enabled }) => (enabled ? label : `${label} (off)`)),
    )}
  {/if}
{/if}

<style>
  ul {
    flex: none;
    max-height: 30vh;
    margin: 0;
    padding: var(--space-2) var(--space-4) var(--space-2) 2em;
    overflow: auto;
    overflow-wrap: anywhere;
  }
</style>
