import { stepIndex } from './keys';
import { filterOptions, type Option, type OptionSource } from './option';

/** The options for what has been typed so far, and which of them is active. */
export class Typeahead<Value> {
  options = $state.raw<readonly Option<Value>[]>();
  active = $state(0);
  #latest: Promise<unknown> = Promise.resolve();

  search(source: OptionSource<Value>, text: string, preferred?: string): void {
    const found = Promise.resolve(typeof source === 'function' ? source(text) : filterOptions(source, text));
    const search = found.then((options) => {
      if (this.#latest !== search) return;
      this.options = options;
      this.active = Math.max(
        0,
        options.findIndex(({ label }) => label === preferred),
      );
    });
    this.#latest = search;
  }

  /** Waits for the search in flight, so that a quick Enter never picks from an older list. */
  async settled(): Promise<Option<Value> | undefined> {
    await this.#latest;
    return this.options?.[this.active];
  }

  /** Follows the up and down arrows; returns whether the key was one of them. */
  move(event: KeyboardEvent): boolean {
    if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return false;
    event.preventDefault();
    this.active = stepIndex(event.key, this.active, this.options?.length ?? 0) ?? 0;
    return true;
  }
}
