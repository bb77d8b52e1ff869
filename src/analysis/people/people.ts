import { addClass, classesIn, hasClass, type Cast } from '../../engine/evaluate/cast';
import { bitsOf, bothBits, countBits, hasBit, idsIn, lessBits, type Bits } from '../../engine/evaluate/crowd';
import { joinedLists } from '../../engine/evaluate/id-lists';
import { isPrincipalId, type Id } from '../../model/entity';
import { cached } from '../../model/maps';
import { isAllIn } from './shared-lists';

/** How a test cuts through the classes of a cast. */
interface ClassCut {
  /** The classes in which all pass, and those in which any does. */
  readonly whole: Bits;
  readonly some: Bits;
  /** Those who pass in the other classes. */
  readonly strays: ReadonlySet<Id>;
}

/** A test of principals and recipients that is put to each cast once. */
export class Sieve {
  private readonly cuts = new WeakMap<Cast, ClassCut>();
  private opposite?: Sieve;

  /** `bits` holds just the principals who pass, and is far quicker to ask. */
  constructor(
    readonly passes: (id: Id) => boolean,
    private readonly bits?: Bits,
    private readonly source?: Sieve,
  ) {}

  static of(bits: Bits): Sieve {
    return new Sieve((id) => isPrincipalId(id) && hasBit(bits, id), bits);
  }

  get not(): Sieve {
    return (this.opposite ??= this.source ?? new Sieve((id) => !this.passes(id), undefined, this));
  }

  over(cast: Cast): ClassCut {
    return cached(this.cuts, cast, () => {
      const { whole, some } = this.source ? opposed(this.source.over(cast), cast) : this.classesOf(cast);
      const strays = new Set(cast.idsOf(lessBits(some, whole)).filter(this.passes));
      return { whole, some, strays };
    });
  }

  private classesOf(cast: Cast): Pick<ClassCut, 'whole' | 'some'> {
    const { principals } = cast;
    const bits = this.bits ?? bitsOf(idsIn(principals).filter(this.passes), principals.length);
    const [passing, failing] = [bothBits(principals, bits), lessBits(principals, bits)];
    // Where a group's members are not all known, nearly everyone passes.
    return countBits(passing) <= cast.size / 2 ? cutBy(passing, cast) : opposed(cutBy(failing, cast), cast);
  }
}

function cutBy(bits: Bits, cast: Cast): Pick<ClassCut, 'whole' | 'some'> {
  const [some, whole] = [cast.classesOf(bits), new Int32Array(cast.words)];
  for (const at of classesIn(some)) if (isAllIn(cast.members[at] ?? [], bits)) addClass(whole, at);
  return { some, whole };
}

function opposed(
  { whole, some }: Pick<ClassCut, 'whole' | 'some'>,
  cast: Cast,
): Pick<ClassCut, 'whole' | 'some'> {
  const all = new Int32Array(cast.words);
  cast.members.forEach((_, at) => addClass(all, at));
  return { whole: lessBits(all, some), some: lessBits(all, whole) };
}

/** Some principals or recipients, and never none. Thousands of these may each hold most of the estate's people. */
export interface People {
  has(id: Id): boolean;
  readonly first: Id;
  readonly ids: readonly Id[];
  /** All of them, in lists of those whom no group tells apart. */
  cohorts(): (readonly Id[])[];
  minus(sieve: Sieve): People | undefined;
  /** For a few, where a sieve would cost more. */
  without(ids: readonly Id[]): People | undefined;
}

export class ListedPeople implements People {
  private set?: ReadonlySet<Id>;

  private constructor(readonly ids: readonly Id[]) {}

  static of(ids: readonly Id[]): People | undefined {
    return ids.length > 0 ? new ListedPeople(ids) : undefined;
  }

  get first(): Id {
    return this.ids[0] as Id;
  }

  has(id: Id): boolean {
    return this.ids.length === 1 ? this.ids[0] === id : (this.set ??= new Set(this.ids)).has(id);
  }

  cohorts(): Id[][] {
    return this.ids.map((id) => [id]);
  }

  minus({ passes }: Pick<Sieve, 'passes'>): People | undefined {
    return this.ids.some(passes) ? ListedPeople.of(this.ids.filter((id) => !passes(id))) : this;
  }

  without(ids: readonly Id[]): People | undefined {
    const leaving = new Set(ids);
    return this.minus({ passes: (id) => leaving.has(id) });
  }
}

/** Whole classes of a cast, but for some who are left out. */
export class Classes implements People {
  private constructor(
    readonly cast: Cast,
    readonly classes: Bits,
    readonly absent: readonly ReadonlySet<Id>[],
    readonly first: Id,
  ) {}

  static of(cast: Cast, classes: Bits, absent: readonly ReadonlySet<Id>[] = []): People | undefined {
    for (let at = 0; at < classes.length; at++)
      for (let rest = classes[at] as number; rest !== 0; rest &= rest - 1) {
        const members = cast.members[at * 32 + 31 - Math.clz32(rest & -rest)];
        const first = members?.find((id) => !absent.some((some) => some.has(id)));
        if (first !== undefined) return new Classes(cast, classes, absent, first);
      }
    return undefined;
  }

  get ids(): readonly Id[] {
    return joinedLists(this.cohorts());
  }

  private readonly leavesOut = (id: Id): boolean => this.absent.some((some) => some.has(id));

  has(id: Id): boolean {
    const { cast, classes } = this;
    return isPrincipalId(id) && cast.has(id) && hasClass(classes, cast.classOf(id)) && !this.leavesOut(id);
  }

  cohorts(): (readonly Id[])[] {
    const whole = classesIn(this.classes).map((at) => this.cast.members[at] as readonly Id[]);
    if (this.absent.length === 0) return whole;
    return whole
      .map((members) =>
        members.some(this.leavesOut) ? members.filter((id) => !this.leavesOut(id)) : members,
      )
      .filter((members) => members.length > 0);
  }

  minus(sieve: Sieve): People | undefined {
    const { cast, classes, absent } = this;
    const { whole, some, strays } = sieve.over(cast);
    if (classes.every((word, at) => (word & (some[at] as number)) === 0)) return this;
    const left = lessBits(classes, whole);
    const hasStrays = left.some((word, at) => (word & (some[at] as number)) !== 0);
    return Classes.of(cast, left, hasStrays ? [...absent, strays] : absent);
  }

  without(ids: readonly Id[]): People | undefined {
    return Classes.of(this.cast, this.classes, [...this.absent, new Set(ids)]);
  }
}
