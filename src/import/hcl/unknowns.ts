import { cached } from '../../model/maps';
import {
  hasUnknown,
  isMap,
  keyOf,
  Lazy,
  partsOf,
  sortedEntries,
  UnknownValue,
  ValueSet,
  type UnknownCause,
  type HclValue,
} from './values';

/** Why a value is not known in full. */
export function causesOf(value: HclValue): UnknownCause[] {
  const causes = new Map<string, UnknownCause>();
  // A set is visited in the order of adding, also while it grows.
  const seen = new Set([value]);
  for (const each of seen) {
    if (each instanceof Lazy) seen.add(each.whole());
    else if (each instanceof UnknownValue && each.cause) causes.set(each.cause.text, each.cause);
    else
      for (const part of each instanceof UnknownValue ? each.operands : partsOf(each))
        if (hasUnknown(part)) seen.add(part);
  }
  return [...causes.values()];
}

const DEEPEST = 1000;

/** Numbers values so that two have one number only if they must be equal, whatever is not known turns out to be. */
export class Identities {
  readonly #byText = new Map<string, number>();
  readonly #byValue = new WeakMap<object, number>();
  #depth = 0;
  #unique = 0;

  constructor(private readonly operationOf = ({ operation }: UnknownValue): string => operation) {}

  of(value: HclValue): number {
    if (typeof value !== 'object' || value === null) return this.#numbered(keyOf(value));
    if (this.#depth > DEEPEST) return --this.#unique;
    return cached(this.#byValue, value, () => {
      // Two modules may each take an output of the other.
      this.#byValue.set(value, this.#numbered('itself'));
      this.#depth++;
      const text = this.#spelled(value);
      this.#depth--;
      return this.#numbered(text);
    });
  }

  #spelled(value: HclValue): string {
    const all = (parts: Iterable<HclValue>): string => Array.from(parts, (part) => this.of(part)).join();
    if (value instanceof Lazy) return `lazy ${this.of(value.whole())}`;
    if (value instanceof UnknownValue) return `? ${this.operationOf(value)} ${all(value.operands)}`;
    if (isMap(value)) return `map ${all(sortedEntries(value).flat() as HclValue[])}`;
    return `${value instanceof ValueSet ? 'set' : 'list'} ${all(partsOf(value))}`;
  }

  #numbered(text: string): number {
    return cached(this.#byText, text, () => this.#byText.size);
  }
}
