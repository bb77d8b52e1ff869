<!-- @component A pane beside the view, with an edge to drag or to move with the arrow keys. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { Preference } from './preference.svelte';

  interface Props {
    side: 'left' | 'right';
    label: string;
    inert?: boolean;
    children: Snippet;
  }

  const { side, label, inert, children }: Props = $props();
  const [NARROWEST, WIDEST, STEP] = [220, 640, 20];
  const saved = $derived(new Preference(`${side}-pane`));
  const width = $derived(Number(saved.value) || (side === 'left' ? 260 : 360) - (innerWidth < 1200 ? 40 : 0));

  function resize(to: number): void {
    saved.set(String(Math.round(Math.min(WIDEST, Math.max(NARROWEST, to)))));
  }

  function onpointermove({
    currentTarget,
    pointerId,
    clientX,
  }: PointerEvent & { currentTarget: Element }): void {
    if (currentTarget.hasPointerCapture(pointerId)) resize(side === 'left' ? clientX : innerWidth - clientX);
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== 'ArrowLeft' && event.key !== 'ArrowRight') return;
    event.preventDefault();
    resize(width + ((event.key === 'ArrowRight') === (side === 'left') ? STEP : -STEP));
  }
</script>

<aside class="{side} no-print" aria-label={label} {inert} style:--width="{width}px">
  {@render children()}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
  <div
    role="separator"
    tabindex="0"
    aria-label="Pane width"
    aria-orientation="vertical"
    aria-valuenow={width}
    aria-valuemin={NARROWEST}
    aria-valuemax={WIDEST}
    onpointerdown={(event) => {
      event.preventDefault();
      event.currentTarget.setPointerCapture(event.pointerId);
    }}
    {onpointermove}
    {onkeydown}
  ></div>
</aside>

<style>
  aside {
    position: relative;
    display: flex;
    flex: none;
    flex-direction: column;
    width: min(var(--width), 34vw);
    background: var(--surface);
  }
  div {
    position: absolute;
    z-index: 1;
    inset-block: 0;
    width: 5px;
    outline: 0;
    cursor: col-resize;
    touch-action: none;
  }
  div:hover,
  div:focus-visible {
    background: var(--accent);
  }
  .left {
    border-right: 1px solid var(--border);
  }
  .left > div {
    right: -3px;
  }
  .right {
    border-left: 1px solid var(--border);
  }
  .right > div {
    left: -3px;
  }
  @media (max-width: 899px) {
    aside {
      position: absolute;
      z-index: 5;
      inset: 0;
      width: auto;
    }
    div {
      display: none;
    }
  }
</style>
