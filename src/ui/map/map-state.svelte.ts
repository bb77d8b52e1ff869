import { USUAL_KINDS, type MapKind } from '../../analysis/map/kinds';
import type { Box, MapView } from '../../analysis/map/picture';
import type { Id } from '../../model/entity';

/** How the map of one scenario is being looked at. */
export class MapState {
  #opened = $state.raw<MapView['opened']>({});
  #pinned = $state.raw<readonly Id[]>([]);
  #kinds = $state.raw<readonly MapKind[]>(USUAL_KINDS);
  /** A box's key, or an entity whose box may not have arrived yet. */
  chosen = $state<string | Id>();
  readonly view: MapView = $derived({ opened: this.#opened, pinned: this.#pinned, kinds: this.#kinds });
  readonly isUnfolded = $derived(this.#pinned.length + Object.keys(this.#opened).length > 0);

  /** Opens a closed box, closes an open one, and shows more of a list. */
  toggle({ key, state }: Box): void {
    if (state === 'leaf') return;
    const value = state === 'more' ? (this.#opened[key] ?? 0) + 1 : Number(state === 'closed');
    this.#opened = { ...this.#opened, [key]: value };
  }

  /** Gives an entity a box of its own and chooses it. */
  find(id: Id): void {
    this.#opened = Object.fromEntries(Object.entries(this.#opened).filter(([, value]) => value > 0));
    this.#pinned = [id];
    this.chosen = id;
  }

  switchKind(kind: MapKind): void {
    this.#kinds = this.#kinds.includes(kind)
      ? this.#kinds.filter((each) => each !== kind)
      : [...this.#kinds, kind];
  }

  fold(): void {
    [this.#opened, this.#pinned, this.chosen] = [{}, [], undefined];
  }
}

let kept: { idSpace: string; state: MapState } | undefined;

/** It outlasts the tab, so that coming back from a question finds the map as it was left. */
export function stateFor(idSpace: string): MapState {
  if (kept?.idSpace !== idSpace) kept = { idSpace, state: new MapState() };
  return kept.state;
}
