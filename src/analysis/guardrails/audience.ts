import type { Engine } from '../../engine/engine';
import {
  addBits,
  asBits,
  bothBits,
  hasBit,
  isSubset,
  lessBits,
  setBit,
  wordsFor,
  type Bits,
} from '../../engine/evaluate/crowd';
import { MEMBERSHIP } from '../../engine/evaluate/membership';
import { isPrincipalId, isUnknown, type Entity, type Id } from '../../model/entity';
import { cached } from '../../model/maps';
import type { Derivation, Scenario } from '../../model/scenario';
import { isPattern, selected } from '../../model/selectors';
import { isGroup } from '../../model/types';
import { changedFacts } from '../../rules/footprint';
import { gapIfUnset } from '../../rules/relatives';
import { MAYBE, NO, YES, type Truth } from '../../rules/requirement';
import type { Headcount } from '../people/headcount';
import { Sieve } from '../people/people';

/** Those whom a guardrail is about. Where a group's members are not all known, anyone may be. */
export class Audience {
  readonly certain: Sieve;
  readonly possible: Sieve;

  constructor(
    readonly sure: Bits,
    readonly maybe: Bits,
    readonly recipients: ReadonlyMap<Id, Truth>,
  ) {
    this.certain = new Sieve((id) => this.truthOf(id) === YES, sure);
    this.possible = new Sieve((id) => this.truthOf(id) !== NO, maybe);
  }

  get isEmpty(): boolean {
    return this.recipients.size === 0 && !this.maybe.some(Boolean);
  }

  get isExact(): boolean {
    return isSubset(this.maybe, this.sure);
  }

  truthOf(id: Id): Truth {
    if (!isPrincipalId(id)) return this.recipients.get(id) ?? NO;
    return hasBit(this.sure, id) ? YES : hasBit(this.maybe, id) ? MAYBE : NO;
  }

  /** Those of them who are also among these. */
  among(sure: Headcount, maybe: Headcount): Audience {
    const recipients = [...this.recipients]
      .filter(([id]) => maybe.has(id))
      .map(([id, truth]) => [id, sure.has(id) ? truth : MAYBE] as const);
    return new Audience(
      bothBits(this.sure, sure.principals),
      bothBits(this.maybe, maybe.principals),
      new Map(recipients),
    );
  }
}

interface Roll {
  /** Users and service principals who are not deactivated. */
  readonly active: Bits;
  /** Those of them of whom that is not known. */
  readonly unsure: Bits;
  /** Groups that stand for members who are not known. */
  readonly open: Bits;
  readonly named: Map<string, SelectedPrincipals>;
}

/** Those whom one selector names. */
interface SelectedPrincipals {
  readonly singles: Bits;
  readonly groups: readonly Id[];
  readonly recipients: readonly Id[];
}

const MOST_KEPT = 256;

const isAboutPeople = ({ id, type }: Entity): boolean => isPrincipalId(id) || type === 'recipient';

const ROLL: Derivation<Roll> = {
  build(scenario) {
    const words = wordsFor(scenario.principalSlots);
    const [active, unsure, open] = [new Int32Array(words), new Int32Array(words), new Int32Array(words)];
    for (const person of scenario.ofType('user', 'servicePrincipal')) {
      if (person.active !== false) setBit(active, person.id);
      if (gapIfUnset(person, 'active')) setBit(unsure, person.id);
    }
    for (const group of scenario.ofType('group', 'localGroup'))
      if (isUnknown(group, 'members')) setBit(open, group.id);
    return { active, unsure, open, named: new Map() };
  },
  outdatedBy: (before, after) =>
    isAboutPeople((before ?? after) as Entity) &&
    (before?.unknown !== after?.unknown || changedFacts(before, after).some((key) => key !== 'members')),
};

const AUDIENCES: Derivation<Map<string, Audience>> = {
  build: () => new Map(),
  outdatedBy(before, after) {
    const entity = (before ?? after) as Entity;
    return isAboutPeople(entity) || MEMBERSHIP.outdatedBy(before, after);
  },
};

/** A pattern passes over those who have left, and over the groups that Databricks keeps. */
function namedBy(scenario: Scenario, text: string): SelectedPrincipals {
  const { active, named } = scenario.derived(ROLL);
  if (named.size > MOST_KEPT) named.clear();
  return cached(named, text, () => {
    const [singles, groups, recipients] = [new Int32Array(active.length), [] as Id[], [] as Id[]];
    const isLiteral = !isPattern(text);
    for (const each of selected(scenario, text, 'who')) {
      if (!isLiteral && (each.active === false || each.implicit)) continue;
      if (each.type === 'recipient') recipients.push(each.id);
      else if (isGroup(each)) groups.push(each.id);
      else setBit(singles, each.id);
    }
    return { singles, groups, recipients };
  });
}

export function namesAnyone(scenario: Scenario, text: string): boolean {
  const { singles, groups, recipients } = namedBy(scenario, text);
  return groups.length + recipients.length > 0 || singles.some(Boolean);
}

/** With `isWhole`, a group also covers the groups in it and those who have left, as `except` must. */
function gathered(
  { scenario, membership }: Engine,
  selectors: readonly string[],
  isWhole: boolean,
): Audience {
  const { active, unsure, open } = scenario.derived(ROLL);
  const [sure, maybe] = [new Int32Array(active.length), new Int32Array(active.length)];
  const recipients = new Map<Id, Truth>();
  for (const text of selectors) {
    const named = namedBy(scenario, text);
    addBits(sure, isPattern(text) ? lessBits(named.singles, unsure) : named.singles);
    addBits(maybe, named.singles);
    for (const id of named.recipients) recipients.set(id, YES);
    for (const group of named.groups) {
      const crowd = asBits(membership.crowdOf(group), active.length);
      const members = isWhole ? crowd.sure : bothBits(active, crowd.sure);
      const certain = isWhole ? members : lessBits(members, unsure);
      addBits(sure, certain);
      if (!certain.some(Boolean)) setBit(members.some(Boolean) ? maybe : sure, group);
      addBits(maybe, isWhole ? crowd.maybe : bothBits(active, crowd.maybe));
      addBits(maybe, bothBits(open, crowd.sure));
    }
  }
  addBits(maybe, sure);
  return new Audience(sure, maybe, recipients);
}

function everyone({ scenario }: Engine): Audience {
  const { active, unsure, open } = scenario.derived(ROLL);
  const maybe = active.slice();
  addBits(maybe, open);
  return new Audience(
    lessBits(active, unsure),
    maybe,
    new Map(scenario.idsOf('recipient').map((id) => [id, YES])),
  );
}

/** The same words give the same audience for as long as no principal changes. */
export function audienceOf(
  engine: Engine,
  who?: readonly string[],
  except: readonly string[] = [],
): Audience {
  const audiences = engine.scenario.derived(AUDIENCES);
  if (audiences.size > MOST_KEPT) audiences.clear();
  return cached(audiences, JSON.stringify([who, except]), () => {
    const all = who?.length ? gathered(engine, who, false) : everyone(engine);
    if (except.length === 0) return all;
    const spared = gathered(engine, except, true);
    return new Audience(
      lessBits(all.sure, spared.maybe),
      lessBits(all.maybe, spared.sure),
      new Map([...all.recipients].filter(([id]) => !spared.recipients.has(id))),
    );
  });
}
