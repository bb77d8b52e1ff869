<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Saving from '@lucide/svelte/icons/circle-dashed';
  import Alert from '@lucide/svelte/icons/triangle-alert';
  import { app } from '../client';

  const LOOKS = {
    saved: { icon: Check, word: 'Saved', hint: 'Saved in this browser. Nothing is uploaded.' },
    saving: { icon: Saving, word: 'Saving…', hint: 'Writing to the storage of this browser' },
    failed: { icon: Alert, word: 'Not saved', hint: 'The latest edits exist only in this tab' },
  };
  const look = $derived(LOOKS[app.save]);
</script>

{#if app.ready}
  <small class={app.save} data-save={app.save} title={look.hint}><look.icon /><span>{look.word}</span></small>
{/if}

<style>
  small {
    position: relative;
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-1);
    min-width: 64px;
    color: var(--muted);
  }
  .failed {
    color: var(--deny);
    font-weight: 600;
  }
  @media (max-width: 599px) {
    small:not(.failed) {
      width: 16px;
      min-width: 0;
      overflow: hidden;
    }
  }
</style>
