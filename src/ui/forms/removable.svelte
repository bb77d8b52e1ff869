<!-- @component One item of a list that is edited in place. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';

  interface Props {
    /** What the button does: "Remove ana". */
    label: string;
    accent?: boolean;
    onremove?: () => void;
    children: Snippet;
  }

  const { label, accent, onremove, children }: Props = $props();

  /** The button is about to vanish, so the keyboard moves on to the nearest thing that stays. */
  function remove({ currentTarget, detail }: MouseEvent & { currentTarget: HTMLElement }): void {
    if (detail === 0)
      currentTarget.closest('fieldset, section')?.querySelector<HTMLElement>('input, button.small')?.focus();
    onremove?.();
  }
</script>

<span class={['tag', { accent }]}>
  {@render children()}
  {#if onremove}
    <button type="button" class="ghost" aria-label={label} title={label} onclick={remove}><X /></button>
  {/if}
</span>

<style>
  .tag {
    gap: 0;
    min-height: 24px;
    overflow-wrap: anywhere;
  }
  .tag:not(.accent) {
    color: var(--text);
  }
  .tag:has(:global(.chip)) {
    padding-inline-start: 2px;
  }
  button {
    flex: none;
    width: 24px;
    min-height: 24px;
    margin-inline-end: -6px;
    padding: 0;
    color: var(--muted);
  }
  button:hover {
    background: var(--deny-soft);
    color: var(--deny);
  }
</style>
