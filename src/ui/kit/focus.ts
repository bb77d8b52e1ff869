// A browser drops the focus to the body when its element goes or is disabled. A screen reader then loses its place, as does Tab after a dialog.

/** A second Enter would press another control, and what holds the whole view says nothing of where one was. */
const UNFIT = 'a, button, input, select, textarea, summary, .toasts, body, :has(main)';

/** What held the focus, and then what lies around it: the next row, the list, the next section, at last the view. */
let place: Element[] = [];

/** The control that had the focus until it was disabled, as long as the user has not moved on. */
let paused: Element | undefined;

const isOff = (element: Element): boolean => element.matches(':disabled');

function placeOf(element: Element | null): Element[] {
  const around: Element[] = [];
  for (let at = element; at?.parentElement && at !== document.body; at = at.parentElement)
    around.push(...[at.nextElementSibling ?? []].flat(), at.parentElement);
  const fit = around.filter((each) => !each.matches(UNFIT));
  return element ? [element, ...fit, ...document.getElementsByTagName('main')] : [];
}

function land([first, ...around]: readonly Element[]): void {
  if (first instanceof HTMLElement) first.focus();
  // One that has just been disabled still has the focus, until the next frame.
  if (!first || (document.activeElement === first && !isOff(first))) return;
  for (const near of around) {
    if (!(near instanceof HTMLElement && near.isConnected)) continue;
    const isLent = !near.hasAttribute('tabindex');
    if (isLent) near.tabIndex = -1;
    near.classList.add('stand-in');
    const giveBack = (): void => {
      if (isLent) near.removeAttribute('tabindex');
      near.classList.remove('stand-in');
    };
    near.focus({ preventScroll: true });
    if (document.activeElement === near) return near.addEventListener('blur', giveBack, { once: true });
    giveBack();
  }
}

/** Returns what puts the focus back where it is now, or as near as is left. */
export function markFocus(): () => void {
  const marked = placeOf(document.activeElement);
  return () => land(marked);
}

/** Nothing holds the focus that the user chose, so what has just appeared may take it. */
export const isFocusAdrift = (): boolean => !!document.activeElement?.matches('body, .stand-in');

function note(): void {
  place = placeOf(document.activeElement);
  paused = undefined;
}

note();
addEventListener('focusin', note);
new MutationObserver((changes) => {
  // A row that only moves in its list loses the focus too.
  const tookIt = ({ removedNodes }: MutationRecord): boolean =>
    [...removedNodes].some((node) => node.contains(place[0] ?? null));
  const [held, active] = [place[0], document.activeElement];
  if (active === document.body && changes.some(tookIt)) land(place);
  else if (held && isOff(held) && (active === held || active === document.body)) {
    land(place);
    paused = held;
  } else if (paused instanceof HTMLElement && active === held && !isOff(paused))
    paused.focus({ preventScroll: true });
}).observe(document.body, { childList: true, subtree: true, attributeFilter: ['disabled'] });
