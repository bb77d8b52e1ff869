<script lang="ts">
  import Flask from '@lucide/svelte/icons/flask-conical';
  import { app } from '../client';
  import { address, hrefOf } from '../shell/address.svelte';
  import { discardDraft, keepDraft, saveDraftAs } from './draft-actions';

  const count = $derived(app.draft?.changes.filter(({ enabled }) => enabled).length ?? 0);
</script>

<div class="banner" role="group" aria-label="What-if draft">
  <Flask />
  <strong>What-if draft</strong>
  <span class="grow">
    {#if !app.isDrafted}Edits go into the draft, and the scenario stays as it is.
    {:else if count === 0}Answers include the state that it starts from.
    {:else}Answers include its {count === 1 ? 'one change' : `${count} changes`}.{/if}
    {#if address.view !== 'what-if'}<a class="no-print" href={hrefOf('what-if')}>See the effect</a>{/if}
  </span>
  <span class="row no-print">
    <button class="small" onclick={discardDraft}>Discard</button>
    <button class="small" onclick={saveDraftAs}>Save as new…</button>
    <button class="small primary" onclick={keepDraft}>Keep</button>
  </span>
</div>

<style>
  .grow {
    flex-basis: 14em;
  }
</style>
