import {
  addBits,
  countBits,
  hasBit,
  lowestIn,
  setBit,
  wordsFor,
  type Bits,
} from '../../engine/evaluate/crowd';
import { isPrincipalId, type Id } from '../../model/entity';

/** A set of principals and recipients, in the order of their ids. It can hold the whole estate, where a `Set` is slow. */
export class Headcount implements Iterable<Id> {
  readonly size: number;

  private constructor(
    readonly principals: Bits,
    private readonly recipients: ReadonlySet<Id>,
  ) {
    this.size = countBits(principals) + recipients.size;
  }

  /** Everyone who is in any of these. */
  static of(lists: Iterable<readonly Id[]>, sets: readonly Bits[] = []): Headcount {
    const distinct = new Set(lists);
    let lowest = 0;
    for (const ids of distinct) for (const id of ids) lowest = Math.min(lowest, id);
    const principals = new Int32Array(Math.max(wordsFor(1 - lowest), ...sets.map(({ length }) => length)));
    const recipients = new Set<Id>();
    for (const set of sets) addBits(principals, set);
    for (const ids of distinct)
      for (const id of ids)
        if (isPrincipalId(id)) setBit(principals, id);
        else recipients.add(id);
    return new Headcount(principals, recipients);
  }

  has(id: Id): boolean {
    return isPrincipalId(id) ? hasBit(this.principals, id) : this.recipients.has(id);
  }

  *[Symbol.iterator](): Iterator<Id> {
    const { principals } = this;
    for (let at = 0; at < principals.length; at++)
      for (let rest = principals[at] as number; rest !== 0; rest &= rest - 1) yield lowestIn(at, rest);
    yield* this.recipients;
  }
}

/** Everyone whom any of these lines names. */
export const everyoneInLines = (lines: readonly { readonly principals: readonly Id[] }[]): Headcount =>
  Headcount.of(lines.map(({ principals }) => principals));
