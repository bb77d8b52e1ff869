class Selection {
  /** The selected entities; the last is the one that the inspector shows. */
  ids = $state.raw<readonly number[]>([]);
  readonly id = $derived(this.ids.at(-1));

  select(...ids: number[]): void {
    this.ids = ids;
  }

  toggle(id: number): void {
    this.ids = this.ids.includes(id) ? this.ids.filter((other) => other !== id) : [...this.ids, id];
  }
}

class Highlight {
  /** Entities that the tree lights up, such as those of a decision's current step. */
  ids = $state.raw<readonly number[]>([]);
}

export const selection = new Selection();
export const highlight = new Highlight();
