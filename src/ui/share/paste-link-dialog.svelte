<!-- @component Opens a link that was made by a Grantlab at another address. -->
<script lang="ts">
  import Dialog from '../kit/dialog.svelte';
  import { attempt } from '../kit/toasts.svelte';
  import { linkIn } from './api';
  import { openLink } from './open';

  const { onclose }: { onclose: () => void } = $props();
  let text = $state('');
  let refused = $state(false);

  function onsubmit(): void {
    const link = linkIn(text);
    refused = link === undefined;
    if (link === undefined) return;
    onclose();
    void attempt(() => openLink(link));
  }
</script>

<Dialog title="Open a link" {onclose} {onsubmit}>
  <label class="field">
    <span>Link</span>
    <input class="mono" required bind:value={text} />
  </label>
  <p class="muted">The scenario is in the link itself, so it opens here whichever Grantlab made it.</p>
  {#if refused}<p class="notice deny" role="alert">
      This link holds no scenario. Ask for one made with Share.
    </p>{/if}
  {#snippet footer()}
    <button type="button" class="ghost" onclick={onclose}>Cancel</button>
    <button class="primary">Open</button>
  {/snippet}
</Dialog>
