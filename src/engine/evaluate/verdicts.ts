import type { Id } from '../../model/entity';
import { cached, groupBy, newMap } from '../../model/maps';
import { MAYBE, NO, YES, type Holder, type Truth } from '../../rules/requirement';
import { addClass, Cast, classesIn, hasClass } from './cast';
import {
  addBits,
  clearBit,
  countBits,
  hashOf,
  intersect,
  isSameBits,
  isSubset,
  lessBits,
  removeBits,
  setBit,
  type Bits,
  type Crowd,
} from './crowd';
import { Membership } from './membership';

/** The classes for which something is certain, and those for which it is possible. Equal ones are mostly one object. */
export interface ClassBits {
  readonly sure: Bits;
  readonly maybe: Bits;
}

export type ByClass = Truth | ClassBits;

/** A truth for each class, and for the few who are named on an object and so differ from their class. */
export class Excepted {
  constructor(
    readonly usual: ByClass,
    readonly others: ReadonlyMap<Id, Truth>,
  ) {}
}

/** A truth for everyone in a cast. */
export type Verdicts = ByClass | Excepted;

export const usualOf = (verdicts: Verdicts): ByClass =>
  verdicts instanceof Excepted ? verdicts.usual : verdicts;

export interface Connective {
  readonly number: number;
  readonly onTruths: (a: Truth, b: Truth) => Truth;
  /** The truth that leaves the other side as it is, and the one that decides alone. */
  readonly neutral: Truth | -1;
  readonly decisive: Truth | -1;
  /** Whether the certain ones, and the possible ones, are those of either side and not those of both. */
  readonly joinsSure: boolean;
  readonly joinsMaybe: boolean;
}

export const AND: Connective = {
  number: 0,
  onTruths: (a, b) => (a < b ? a : b),
  neutral: YES,
  decisive: NO,
  joinsSure: false,
  joinsMaybe: false,
};
export const OR: Connective = {
  number: 1,
  onTruths: (a, b) => (a > b ? a : b),
  neutral: NO,
  decisive: YES,
  joinsSure: true,
  joinsMaybe: true,
};
/** One of the two holds, and it is not known which. */
export const EITHER: Connective = {
  number: 2,
  onTruths: (a, b) => (a === b ? a : MAYBE),
  neutral: -1,
  decisive: MAYBE,
  joinsSure: false,
  joinsMaybe: true,
};

function merged(into: Bits, a: Bits, b: Bits, joins: boolean): Bits {
  if (joins) for (let at = 0; at < into.length; at++) into[at] = (a[at] as number) | (b[at] as number);
  else for (let at = 0; at < into.length; at++) into[at] = (a[at] as number) & (b[at] as number);
  return into;
}

const NO_EXCEPTIONS: Excepted['others'] = new Map();
const MOST_WORDS_KEPT = 4_000_000;
/** What keeping one result costs besides its bits, in words. */
const OVERHEAD = 30;
/** Up to this many classes, someone who is named on an object is given a class's bit and is no exception. */
export const FEW_CLASSES = 32;

/** Three-valued logic on the verdicts of one cast. Thousands of objects give the same few sets, so results are kept. */
export class Logic {
  private readonly nobody: Bits;
  private readonly everybody: Bits;
  /** Most results are sets that are known, so they are worked out here and copied only if they are new. */
  private readonly scratch: ClassBits;
  private readonly sets = new Map<number, ClassBits[]>();
  private readonly results = new Map<Connective, Map<ByClass, Map<ByClass, ByClass>>>();
  private readonly opposites = new WeakMap<ClassBits, ByClass>();
  private readonly groups = new WeakMap<Membership, Map<Id, ByClass>>();
  private wordsKept = 0;

  constructor(readonly cast: Cast) {
    this.nobody = new Int32Array(cast.words);
    this.everybody = new Int32Array(cast.words);
    this.scratch = { sure: this.nobody.slice(), maybe: this.nobody.slice() };
    cast.members.forEach((_, at) => addClass(this.everybody, at));
  }

  and(a: Verdicts, b: Verdicts): Verdicts {
    if (a === YES || b === NO || a === b) return b;
    return b === YES || a === NO ? a : this.combine(AND, a, b);
  }

  or(a: Verdicts, b: Verdicts): Verdicts {
    if (a === NO || b === YES || a === b) return b;
    return b === NO || a === YES ? a : this.combine(OR, a, b);
  }

  /** One of the two holds, and it is not known which. */
  either(a: Verdicts, b: Verdicts): Verdicts {
    return a === b ? a : this.combine(EITHER, a, b);
  }

  /** Without keeping the result. */
  joined({ joinsSure, joinsMaybe }: Connective, a: ByClass, b: ByClass): ByClass {
    const x = this.bits(a);
    const y = this.bits(b);
    const sure = merged(this.scratch.sure, x.sure, y.sure, joinsSure);
    const isCertain = x.sure === x.maybe && y.sure === y.maybe && joinsSure === joinsMaybe;
    const maybe = isCertain ? sure : merged(this.scratch.maybe, x.maybe, y.maybe, joinsMaybe);
    if (isSameBits(sure, x.sure) && isSameBits(maybe, x.maybe)) return a;
    return isSameBits(sure, y.sure) && isSameBits(maybe, y.maybe) ? b : this.of(sure, maybe);
  }

  not(verdicts: Verdicts): Verdicts {
    if (typeof verdicts === 'number') return (YES - verdicts) as Truth;
    if (verdicts instanceof Excepted) {
      const others = [...verdicts.others].map(([who, truth]) => [who, (YES - truth) as Truth] as const);
      return new Excepted(usualOf(this.not(verdicts.usual)), new Map(others));
    }
    const without = (bits: Bits): Bits => lessBits(this.everybody, bits);
    return cached(this.opposites, verdicts, () => this.of(without(verdicts.maybe), without(verdicts.sure)));
  }

  /** Whether anyone may be in both. */
  meet(a: Verdicts, b: Verdicts): boolean {
    if (a instanceof Excepted || b instanceof Excepted) return this.best(this.and(a, b)) !== NO;
    return intersect(this.bits(a).maybe, this.bits(b).maybe);
  }

  /** The best answer that anyone has. What is usual in a class holds for nobody if all of it are exceptions. */
  best(verdicts: Verdicts): Truth {
    const { cast, nobody } = this;
    const others = verdicts instanceof Excepted ? verdicts.others : NO_EXCEPTIONS;
    const isFollowed = (at: number): boolean => cast.members[at]?.some((who) => !others.has(who)) ?? false;
    const isHeld = (truth: Truth, classes: Bits): boolean =>
      [...others.values()].includes(truth) ||
      (!isSameBits(classes, nobody) &&
        (others.size === 0 || countBits(classes) > others.size || classesIn(classes).some(isFollowed)));
    const { sure, maybe } = this.bits(usualOf(verdicts));
    return isHeld(YES, sure) ? YES : isHeld(MAYBE, maybe) ? MAYBE : NO;
  }

  /** The classes in which anyone's answer may be other than no. */
  classesWithAny(verdicts: Verdicts): Bits {
    const classes = this.bits(usualOf(verdicts)).maybe.slice();
    if (verdicts instanceof Excepted)
      for (const who of verdicts.others.keys()) addClass(classes, this.cast.classOf(who));
    return classes;
  }

  truthFor(verdicts: Verdicts, who: Id): Truth {
    if (typeof verdicts === 'number') return verdicts;
    if (verdicts instanceof Excepted) return verdicts.others.get(who) ?? this.truthFor(verdicts.usual, who);
    const at = this.cast.classOf(who);
    return hasClass(verdicts.sure, at) ? YES : hasClass(verdicts.maybe, at) ? MAYBE : NO;
  }

  bits(verdicts: ByClass): ClassBits {
    if (typeof verdicts !== 'number') return verdicts;
    return {
      sure: verdicts === YES ? this.everybody : this.nobody,
      maybe: verdicts === NO ? this.nobody : this.everybody,
    };
  }

  of(sure: Bits, possible = sure): ByClass {
    const maybe = isSameBits(sure, possible) ? sure : possible;
    if (isSubset(maybe, this.nobody)) return NO;
    if (isSubset(this.everybody, sure)) return YES;
    if (isSubset(this.everybody, maybe) && isSubset(sure, this.nobody)) return MAYBE;
    const twins = cached(
      this.sets,
      hashOf(maybe, sure === maybe ? 0 : hashOf(sure, 0)),
      (): ClassBits[] => [],
    );
    let set = twins.find((each) => isSameBits(each.sure, sure) && isSameBits(each.maybe, maybe));
    if (!set) {
      const own = this.kept(sure);
      twins.push((set = { sure: own, maybe: sure === maybe ? own : this.kept(maybe) }));
      this.spend(2 * sure.length);
    }
    return set;
  }

  /** A group together with all its members. */
  membersOf(group: Id, membership: Membership): ByClass {
    const known = this.groups.get(membership) ?? cached(this.groups, membership, newMap<Id, ByClass>);
    let members = known.get(group);
    if (members === undefined) known.set(group, (members = this.byClass(membership.crowdOf(group))));
    return members;
  }

  /** Everyone whom these holders cover. With `folding`, a class whose members are all named is no exception. */
  covered(holders: readonly Holder[], membership: Membership, folding: boolean): Verdicts {
    const groups: ByClass[] = [];
    let named: Map<Id, Truth> | undefined;
    for (const { who, gap } of holders) {
      if (membership.isGroup(who)) {
        const members = this.membersOf(who, membership);
        if (members !== NO) groups.push(gap ? (this.and(members, MAYBE) as ByClass) : members);
      } else if (this.cast.has(who) && named?.get(who) !== YES)
        (named ??= new Map()).set(who, gap ? MAYBE : YES);
    }
    const usual = this.union(groups);
    if (!named) return usual;
    const fold = folding || this.cast.members.length <= FEW_CLASSES;
    return this.or(usual, fold ? this.folded(named) : new Excepted(NO, named));
  }

  /** False only if these holders may cover all for whom it is certain. That mostly holds, and is found without making a set. */
  mayBeCertainBeyond(verdicts: Verdicts, holders: readonly Holder[], membership: Membership): boolean {
    const left = this.scratch.sure;
    left.set(this.bits(usualOf(verdicts)).sure);
    for (const { who } of holders)
      if (membership.isGroup(who)) removeBits(left, this.bits(this.membersOf(who, membership)).maybe);
    const isBeyond = ([id, truth]: readonly [Id, Truth]): boolean =>
      truth === YES && holders.every(({ who }) => membership.isIn(id, who) === NO);
    return (
      !isSameBits(left, this.nobody) || (verdicts instanceof Excepted && [...verdicts.others].some(isBeyond))
    );
  }

  /** For verdicts that are known to divide no class: those who are named stand for all of theirs. */
  undivided(verdicts: Verdicts): ByClass {
    if (!(verdicts instanceof Excepted)) return verdicts;
    const named = this.folded(new Map([...verdicts.others.keys()].map((who) => [who, YES])));
    if (named instanceof Excepted) throw new Error('The cast has a class whose members are not alike.');
    const theirs = this.folded(new Map([...verdicts.others].filter(([, truth]) => truth !== NO)));
    return usualOf(this.or(this.and(verdicts.usual, this.not(named)), theirs));
  }

  /** With a bit for each principal. */
  crowd(verdicts: Verdicts): Crowd {
    if (typeof verdicts === 'number') return verdicts;
    const { sure, maybe } = this.bits(usualOf(verdicts));
    const others = verdicts instanceof Excepted ? [...verdicts.others] : [];
    const spelled = (classes: Bits, least: Truth): Bits => {
      const bits = classes === this.everybody ? this.cast.principals.slice() : this.cast.membersOf(classes);
      for (const [who, truth] of others) (truth >= least ? setBit : clearBit)(bits, who);
      return bits;
    };
    const certain = spelled(sure, YES);
    const isCertain = sure === maybe && others.every(([, truth]) => truth !== MAYBE);
    return { sure: certain, maybe: isCertain ? certain : spelled(maybe, MAYBE) };
  }

  /** Without the sets on the way, which nothing else would be equal to. */
  private union(all: readonly ByClass[]): ByClass {
    if (all.length < 2 || all.includes(YES)) return all.length < 2 ? (all[0] ?? NO) : YES;
    const { sure, maybe } = this.scratch;
    sure.fill(0);
    maybe.fill(0);
    for (const each of all) {
      const bits = this.bits(each);
      addBits(sure, bits.sure);
      if (bits.maybe !== bits.sure) addBits(maybe, bits.maybe);
    }
    addBits(maybe, sure);
    return this.of(sure, maybe);
  }

  private kept(bits: Bits): Bits {
    return isSameBits(bits, this.everybody)
      ? this.everybody
      : isSameBits(bits, this.nobody)
        ? this.nobody
        : bits.slice();
  }

  private byClass(crowd: Crowd): ByClass {
    if (typeof crowd === 'number') return crowd;
    const sure = this.cast.classesOf(crowd.sure);
    return this.of(sure, crowd.maybe === crowd.sure ? sure : this.everybody);
  }

  private folded(named: Map<Id, Truth>): Verdicts {
    const [sure, maybe] = [this.nobody.slice(), this.nobody.slice()];
    for (const [at, ids] of groupBy(named.keys(), (who) => this.cast.classOf(who))) {
      const truth = named.get(ids[0] as Id);
      if (ids.length !== this.cast.members[at]?.length || ids.some((who) => named.get(who) !== truth))
        continue;
      addClass(maybe, at);
      if (truth === YES) addClass(sure, at);
      for (const who of ids) named.delete(who);
    }
    const usual = this.of(sure, maybe);
    return named.size > 0 ? new Excepted(usual, named) : usual;
  }

  private combine(connective: Connective, a: Verdicts, b: Verdicts): Verdicts {
    const usual = this.combineClasses(connective, usualOf(a), usualOf(b));
    if (!(a instanceof Excepted || b instanceof Excepted)) return usual;
    let others: Map<Id, Truth> | undefined;
    for (let side = 0; side < 2; side++) {
      const each = side === 0 ? a : b;
      if (!(each instanceof Excepted)) continue;
      for (const who of each.others.keys()) {
        const truth = connective.onTruths(this.truthFor(a, who), this.truthFor(b, who));
        if (truth !== this.truthFor(usual, who)) (others ??= new Map()).set(who, truth);
      }
    }
    return others ? new Excepted(usual, others) : usual;
  }

  private combineClasses(connective: Connective, a: ByClass, b: ByClass): ByClass {
    if (typeof a === 'number' && typeof b === 'number') return connective.onTruths(a, b);
    const known = cached(
      cached(this.results, connective, newMap<ByClass, Map<ByClass, ByClass>>),
      a,
      newMap<ByClass, ByClass>,
    );
    let result = known.get(b);
    if (result === undefined) {
      known.set(b, (result = this.joined(connective, a, b)));
      this.spend(0);
    }
    return result;
  }

  private spend(words: number): void {
    if ((this.wordsKept += words + OVERHEAD) < MOST_WORDS_KEPT) return;
    this.sets.clear();
    this.results.clear();
    this.wordsKept = 0;
  }
}
