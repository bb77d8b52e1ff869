<script lang="ts">
  import Warning from '@lucide/svelte/icons/triangle-alert';
  import X from '@lucide/svelte/icons/x';
  import { onMount } from 'svelte';
  import { attempt, toasts } from './toasts.svelte';

  const host = Symbol();
  /** Once its offer has lapsed, a message is old news. */
  const current = $derived(toasts.list.filter(({ action }) => action?.when?.() ?? true));
  const shown = $derived(toasts.hosts.at(-1) === host ? current : []);

  onMount(() => {
    toasts.hosts = [...toasts.hosts, host];
    return () => queueMicrotask(() => (toasts.hosts = toasts.hosts.filter((other) => other !== host)));
  });
</script>

<div class="toasts no-print" aria-live="polite">
  {#each shown as toast (toast)}
    <div class={['toast', toast.tone]}>
      {#if toast.tone === 'bug'}<Warning />{/if}
      <span class="grow">{toast.message}</span>
      {#if toast.action}
        {const { label, run } = $derived(toast.action)}
        <button
          class="small"
          onclick={() => {
            void attempt(run);
            toasts.dismiss(toast);
          }}
        >
          {label}
        </button>
      {/if}
      <button class="ghost small icon" aria-label="Dismiss" onclick={() => toasts.dismiss(toast)}>
        <X />
      </button>
    </div>
  {/each}
</div>

<style>
  .toasts {
    position: fixed;
    z-index: 20;
    inset: auto var(--space-3) var(--space-4);
    display: grid;
    justify-items: center;
    gap: var(--space-2);
    pointer-events: none;
  }
  /* Below, they would lie over a tall dialog's buttons. Above it there is room for one. */
  :global(dialog) > .toasts {
    inset-block: var(--space-1) auto;
  }
  :global(dialog) .toast:not(:last-child) {
    display: none;
  }
  .toast {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    max-width: min(560px, 100%);
    padding: var(--space-2) var(--space-2) var(--space-2) var(--space-4);
    border: 1px solid var(--border);
    border-radius: var(--radius-lg);
    background: var(--surface);
    box-shadow: var(--shadow);
    overflow-wrap: anywhere;
    pointer-events: auto;
  }
  .bug {
    border: 1px dashed var(--text);
  }
  .error {
    border-color: var(--deny);
    background: var(--deny-soft);
  }
</style>
