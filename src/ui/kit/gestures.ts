import { tick, untrack } from 'svelte';
import { app } from '../client/app.svelte';

/** A native list or a drag swallows the release. */
const LONGEST_PRESS_MS = 1500;

let released: Promise<unknown> = Promise.resolve();
/** The `idSpace` in which a field was last used. */
let typedIn = '';
const commits = new Set<Promise<unknown>>();

/**
 * Takes what was typed into a field that is being left. It waits until the mouse button is up, so that the page does
 * not move under the click, and the click waits for it, so that Save saves it.
 */
export function commitOnLeaving(commit: () => unknown): void {
  const meantFor = typedIn;
  // A field is also left when another scenario or copy opens, where its ids mean other things.
  const done = released.then(() => meantFor === app.idSpace && commit()).finally(() => commits.delete(done));
  commits.add(done);
}

/** The focus stays in its field while another window or tab is in front. */
export const isWindowLeft = ({ target }: FocusEvent): boolean => document.activeElement === target;

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Only what is marked `data-repeats`, such as Next or Undo, acts again on a double click or a held key. */
const actsOnce = (target: EventTarget | null): boolean =>
  target instanceof Element && !target.closest('[data-repeats], [contenteditable], textarea');

function onmousedown(): void {
  released = new Promise((release) => {
    addEventListener('mouseup', release, { capture: true, once: true });
    setTimeout(release, LONGEST_PRESS_MS);
  });
}

function onclick(event: MouseEvent): void {
  // The second click of two often lands on something that the first has put there.
  if (event.detail > 1 && actsOnce(event.target)) return swallow(event);
  if (commits.size === 0) return;
  swallow(event);
  const { target, detail, ctrlKey, metaKey, shiftKey } = event;
  const again = { bubbles: true, cancelable: true, detail, ctrlKey, metaKey, shiftKey };
  void Promise.allSettled(commits)
    .then(tick)
    .then(() => target?.dispatchEvent(new MouseEvent('click', again)));
}

function onkeydown(event: KeyboardEvent): void {
  // Safari ends a composition before its Enter arrives, and tells it apart only by this code.
  const isComposing = event.isComposing || event.keyCode === 229;
  if (isComposing && event.target instanceof HTMLInputElement) event.stopImmediatePropagation();
  else if (event.repeat && event.key === 'Enter' && actsOnce(event.target)) swallow(event);
}

// An effect that moves the focus must not come to depend on the scenario.
for (const use of ['focusin', 'input'])
  addEventListener(use, () => (typedIn = untrack(() => app.idSpace)), true);
addEventListener('mousedown', onmousedown, true);
addEventListener('click', onclick, true);
addEventListener('keydown', onkeydown, true);
