<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { attempt, toasts } from './toasts.svelte';
</script>

<section class="toasts no-print" aria-label="Notifications" aria-live="polite">
  {#each toasts.list as toast (toast)}
    <div class={['toast', { error: toast.tone === 'error' }]}>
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
</section>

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
  .error {
    border-color: var(--deny);
    background: var(--deny-soft);
  }
</style>
