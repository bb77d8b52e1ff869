import type { Attachment } from 'svelte/attachments';

const MARGIN = 8;
const GAP = 4;
const ROOM_NEEDED = 220;

/** Lifts a `popover="manual"` element into the top layer and keeps it beside its anchor, inside the window. */
export function floatBeside(anchor: HTMLElement | undefined, tallest = 340): Attachment<HTMLElement> {
  return (popup) => {
    if (!anchor) return;
    const place = (): void => {
      const box = anchor.getBoundingClientRect();
      const below = innerHeight - box.bottom;
      const flipped = below < ROOM_NEEDED && box.top > below;
      const { style } = popup;
      style.minWidth = `${Math.max(box.width, 200)}px`;
      style.maxHeight = `${Math.min(tallest, (flipped ? box.top : below) - GAP - MARGIN)}px`;
      style.top = flipped ? 'auto' : `${box.bottom + GAP}px`;
      style.bottom = flipped ? `${innerHeight - box.top + GAP}px` : 'auto';
      style.left = `${Math.max(MARGIN, Math.min(box.left, innerWidth - popup.offsetWidth - MARGIN))}px`;
    };
    popup.showPopover();
    place();
    const resized = new ResizeObserver(() => requestAnimationFrame(place));
    resized.observe(popup);
    addEventListener('scroll', place, true);
    addEventListener('resize', place);
    return () => {
      resized.disconnect();
      removeEventListener('scroll', place, true);
      removeEventListener('resize', place);
    };
  };
}
