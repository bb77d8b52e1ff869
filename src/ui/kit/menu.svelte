<!-- @component A button that opens a menu. `children` is the button's content; `label` is its accessible name. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import type { Snippet } from 'svelte';
  import { available, type Action } from './action';
  import { floatBeside } from './float';
  import { shortcutLabel, stepIndex } from './keys';
  import { attempt } from './toasts.svelte';

  interface Props {
    label: string;
    /** Groups of actions, drawn with a line between them. */
    groups: Action[][];
    class?: string;
    onopen?: () => void;
    children?: Snippet;
  }

  const { label, groups, class: className, onopen, children }: Props = $props();
  let trigger = $state<HTMLButtonElement>();
  let open = $state(false);
  const shown = $derived(groups.map(available).filter((group) => group.length > 0));

  function close(): void {
    open = false;
    trigger?.focus();
  }

  function toggle(): void {
    open = !open;
    if (open) onopen?.();
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
    const items = [...event.currentTarget.querySelectorAll('button')];
    const focused = items.findIndex((item) => item === document.activeElement);
    const next = stepIndex(event.key, focused, items.length);
    if (next !== undefined) items[next]?.focus();
    else if (event.key === 'Escape' || event.key === 'Tab') close();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  function onfocusout({ relatedTarget, currentTarget }: FocusEvent & { currentTarget: HTMLElement }): void {
    if (relatedTarget !== trigger && !currentTarget.contains(relatedTarget as Node | null)) open = false;
  }
</script>

<button
  bind:this={trigger}
  type="button"
  class={className}
  aria-label={label}
  title={label}
  aria-haspopup="menu"
  aria-expanded={open}
  onclick={toggle}
>
  {#if children}{@render children()}{:else}{label}{/if}
</button>
{#if open}
  <div
    class="popup"
    popover="manual"
    role="menu"
    aria-label={label}
    tabindex="0"
    {onkeydown}
    {onfocusout}
    {@attach floatBeside(trigger, Infinity)}
    {@attach (menu) => menu.querySelector('button')?.focus()}
  >
    {#each shown as group, index (index)}
      {#if index > 0}<hr />{/if}
      {#each group as action, position (position)}
        <button
          type="button"
          class={['ghost', { danger: action.danger }]}
          role={action.checked === undefined ? 'menuitem' : 'menuitemradio'}
          aria-checked={action.checked}
          tabindex="-1"
          onclick={() => {
            const { run } = action;
            close();
            void attempt(run);
          }}
        >
          <span class="mark">
            {#if action.checked}<Check />{:else if action.icon}<action.icon />{/if}
          </span>
          <span class="grow truncate">{action.label}</span>
          {#if action.shortcut}<kbd aria-hidden="true">{shortcutLabel(action.shortcut)}</kbd>{/if}
        </button>
      {/each}
    {/each}
  </div>
{/if}

<style>
  .popup button {
    display: flex;
    gap: var(--space-2);
    width: 100%;
    max-width: 380px;
    font-weight: 400;
    text-align: start;
    outline-offset: -2px;
  }
  .mark {
    display: flex;
    flex: none;
    width: 16px;
    opacity: 0.75;
  }
  hr {
    margin-block: var(--space-1);
  }
</style>
