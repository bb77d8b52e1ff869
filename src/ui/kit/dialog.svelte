<!-- @component A modal dialog, open for as long as it is mounted. With `onsubmit` its content is a form. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { untrack, type Snippet } from 'svelte';
  import { on } from 'svelte/events';
  import { app } from '../client';
  import { markFocus } from './focus';
  import './gestures';
  import ToastHost from './toast-host.svelte';
  import { attempt } from './toasts.svelte';

  interface Props {
    title: string;
    size?: 'small' | 'medium' | 'large';
    /** It is not about the open scenario, so it stays when another opens. */
    isGeneral?: boolean;
    onclose: () => void;
    onsubmit?: () => unknown;
    children: Snippet;
    footer?: Snippet;
  }

  const { title, size = 'medium', isGeneral, onclose, onsubmit, children, footer }: Props = $props();
  const id = $props.id();

  function show(dialog: HTMLDialogElement): () => void {
    const returnFocus = markFocus();
    dialog.showModal();
    // A body that scrolls would take the focus from its first control. On a chip's button, Enter would remove the chip.
    if (document.activeElement?.matches('.body, .tag *'))
      dialog
        .querySelector<HTMLElement>('.body :is(input, select, textarea, button):enabled:not(.tag *)')
        ?.focus({ preventScroll: true });
    const closed = on(dialog, 'close', () => onclose());
    // Unmounting skips the browser's own return of focus.
    return () => {
      closed();
      dialog.close();
      returnFocus();
    };
  }

  /** `close` comes a frame after Escape, which would swallow the next key. A file input's `cancel` bubbles. */
  function cancel({ target, currentTarget }: Event): void {
    if (target === currentTarget) onclose();
  }

  let isSubmitting = false;

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (isSubmitting) return;
    isSubmitting = true;
    await attempt(() => onsubmit?.());
    isSubmitting = false;
  }

  // Its ids would mean other things in another scenario. A form may open one itself, and go on there.
  let shownIn = '';
  $effect.pre(() => {
    if (shownIn && !isGeneral && !isSubmitting && shownIn !== app.idSpace) untrack(onclose);
    shownIn = app.idSpace;
  });
</script>

<!-- Back leaves the view that the dialog is about. -->
<svelte:window onpopstate={() => onclose()} />

<dialog class={size} aria-labelledby={id} oncancel={cancel} {@attach show}>
  <svelte:element this={onsubmit ? 'form' : 'div'} class="frame" onsubmit={submit}>
    <h2 {id}>{title}</h2>
    <div class="body stack">{@render children()}</div>
    {#if footer}<div class="footer row">{@render footer()}</div>{/if}
    <button type="button" class="ghost icon close" aria-label="Close" onclick={() => onclose()}><X /></button>
  </svelte:element>
  <ToastHost />
</dialog>

<style>
  dialog {
    width: 560px;
    max-width: calc(100vw - 16px);
    max-height: none;
    margin: min(9vh, 88px) auto auto;
    padding: 0;
    border: 1px solid var(--border);
    border-radius: var(--radius-lg);
    background: var(--surface);
    box-shadow: var(--shadow);
    color: var(--text);
  }
  dialog.small {
    width: 420px;
  }
  dialog.large {
    width: 920px;
  }
  dialog::backdrop {
    background: #0b0e1480;
  }
  .frame {
    display: flex;
    flex-direction: column;
    max-height: 84dvh;
  }
  h2 {
    padding: var(--space-4) 52px var(--space-2) var(--space-5);
    overflow-wrap: anywhere;
  }
  .body {
    padding: var(--space-2) var(--space-5) var(--space-5);
    overflow-y: auto;
    outline-offset: -2px;
  }
  .body > :global(*) {
    flex-shrink: 0;
  }
  .footer {
    justify-content: flex-end;
    padding: var(--space-3) var(--space-5);
    border-top: 1px solid var(--border);
    background: var(--bg);
  }
  .close {
    position: absolute;
    top: var(--space-3);
    right: var(--space-3);
  }
</style>
