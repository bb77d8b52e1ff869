import { untrack } from 'svelte';
import type { TreeRow } from '../../worker/features/tree';
import { feature, Query } from '../client';
import { highlight, selection } from '../kit/selection.svelte';

const api = feature<typeof import('../../worker/features/tree')>('tree');

/** The rows of the tree, the cursor among them, and what the keys and clicks do. */
export class TreeModel {
  filter = $state('');
  /** The row to bring into view once it has arrived. */
  wanted = $state<string>();
  #open = $state.raw<ReadonlyMap<string, boolean>>(new Map());
  #pages = $state.raw<ReadonlyMap<string, number>>(new Map());
  #cursorKey = $state<string>();
  #anchorKey: string | undefined;

  readonly searching = $derived(this.filter.trim() !== '');
  readonly #query = new Query(() =>
    this.searching
      ? api.matches(this.filter, this.#pages.get('') ?? 1)
      : api.rows({ open: this.#open, pages: this.#pages, pinned: [...selection.ids, ...highlight.ids] }),
  );
  readonly rows = $derived(this.#query.value ?? []);
  readonly cursor = $derived(Math.max(0, this.indexOf(this.#cursorKey)));
  readonly selected = $derived(new Set(selection.ids));
  readonly lit = $derived(new Set(highlight.ids));

  constructor() {
    $effect(() => void this.#reveal(highlight.ids));
    $effect(() => {
      const { ids } = selection;
      if (ids.length !== 1) return;
      this.#cursorKey = this.#anchorKey = String(ids[0]);
      void this.#reveal(ids);
    });
  }

  get loading(): boolean {
    return this.#query.loading;
  }

  indexOf(key: string | undefined): number {
    return this.rows.findIndex((row) => row.key === key);
  }

  setOpen(key: string, open: boolean): void {
    this.#open = new Map([...this.#open, [key, open]]);
  }

  moveTo(index: number): void {
    this.wanted = this.#cursorKey = this.rows[Math.max(0, Math.min(index, this.rows.length - 1))]?.key;
  }

  /** A click or Enter. */
  activate(row: TreeRow): void {
    if (row.moreOf !== undefined) {
      this.moveTo(this.indexOf(row.key) - 1);
      this.#pages = new Map([...this.#pages, [row.moreOf, (this.#pages.get(row.moreOf) ?? 1) * 2]]);
      return;
    }
    this.#cursorKey = row.key;
    if (row.entity) selection.select(row.entity.id);
    else if (row.open !== undefined) this.setOpen(row.key, !row.open);
  }

  toggleSelected(row: TreeRow): void {
    this.#cursorKey = this.#anchorKey = row.key;
    if (row.entity) selection.toggle(row.entity.id);
  }

  /** Selects every row from the last one picked to this one. */
  extendTo(index: number): void {
    if (this.indexOf(this.#anchorKey) < 0) this.#anchorKey = this.rows[this.cursor]?.key;
    const anchor = this.indexOf(this.#anchorKey);
    this.moveTo(index);
    const range = this.rows.slice(Math.min(anchor, this.cursor), Math.max(anchor, this.cursor) + 1);
    selection.select(...range.flatMap((row) => row.entity?.id ?? []));
  }

  /** Returns whether the key moved the cursor, opened, closed or selected. */
  press({ key, shiftKey }: KeyboardEvent): boolean {
    const { cursor, rows } = this;
    const row = rows[cursor];
    if (!row) return false;
    const target = new Map([
      ['ArrowDown', cursor + 1],
      ['ArrowUp', cursor - 1],
      ['PageDown', cursor + 15],
      ['PageUp', cursor - 15],
      ['Home', 0],
      ['End', rows.length - 1],
    ]).get(key);
    if (target !== undefined && shiftKey) this.extendTo(target);
    else if (target !== undefined) this.moveTo(target);
    else if (key === 'ArrowRight' && row.open) this.moveTo(cursor + 1);
    else if (key === 'ArrowRight') this.setOpen(row.key, true);
    else if (key === 'ArrowLeft' && row.open) this.setOpen(row.key, false);
    else if (key === 'ArrowLeft' && row.level > 1)
      this.moveTo(rows.findLastIndex(({ level }, index) => index < cursor && level < row.level));
    else if (key === 'Enter') this.activate(row);
    else if (key === ' ') this.toggleSelected(row);
    else return key === 'ArrowLeft';
    return true;
  }

  async #reveal(ids: readonly number[]): Promise<void> {
    if (ids.length === 0) return;
    const keys = await untrack(() => api.keysToOpen(ids));
    if (keys.some((key) => !this.#open.get(key)))
      this.#open = new Map([...this.#open, ...keys.map((key) => [key, true] as const)]);
    this.wanted = String(ids.at(-1));
  }
}
