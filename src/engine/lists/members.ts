import type { Id, Question } from '../../model/entity';
import { cached } from '../../model/maps';
import type { Scenario } from '../../model/scenario';
import { isGroup } from '../../model/types';
import { abridged, counted } from '../../model/wording';
import { MAYBE, NO, YES, type Truth } from '../../rules/requirement';
import type { Engine } from '../engine';
import { asBits, bitsOf, bothBits, idsIn, intersect, truthFor, type Bits } from '../evaluate/crowd';
import { MEMBERSHIP } from '../evaluate/membership';
import { Excepted, usualOf, type ByClass, type Logic, type Verdicts } from '../evaluate/verdicts';

/** A group's active users and service principals at any depth, as far as they are known. */
export function realMembers(scenario: Scenario, group: Id): Id[] {
  const membership = scenario.derived(MEMBERSHIP);
  return idsIn(bothBits(membership.people, asBits(membership.crowdOf(group), membership.words).sure)).filter(
    (id) => !membership.isGroup(id) && scenario.get(id).active !== false,
  );
}

const MOST_NAMED = 10;

export interface MembersAnswer {
  readonly allow: readonly Id[];
  readonly unknown: readonly Id[];
  readonly deny: readonly Id[];
  /** Its members are not known in full, and someone who may be one of them is not denied. */
  readonly mayHoldMore: boolean;
  /** The same in a sentence or two, with the first names. */
  readonly text: string;
}

/**
 * A group's own answer is for someone who is in it and in nothing else. Its real members are in other groups too, so
 * this says what they can do. Nothing for a question that is not about a group.
 */
export function membersAnswer(engine: Engine, question: Question): MembersAnswer | undefined {
  const { scenario, stages, membership } = engine;
  const group = scenario.get(question.who);
  if (!isGroup(group)) return undefined;
  const crowd = stages.crowd(stages.request(question));
  const members = realMembers(scenario, group.id);
  const [allow, unknown, deny] = [YES, MAYBE, NO].map((truth) =>
    members.filter((who) => truthFor(crowd, who) === truth),
  ) as [Id[], Id[], Id[]];
  const isOpen = membership.opennessOf(group.id).length > 0;
  const noun = isOpen ? 'known member' : 'member';
  const parts = Object.entries({ can: allow, 'may be able to': unknown, cannot: deny })
    .filter(([, ids]) => ids.length > 0)
    .map(
      ([verb, ids]) =>
        `${abridged(
          ids.map((id) => scenario.get(id).name),
          ids === deny ? undefined : MOST_NAMED,
        )} ${verb}`,
    );
  const known =
    members.length === 0
      ? `${group.name} has no ${isOpen ? 'known' : 'active'} member.`
      : `Of the ${counted(members.length, noun)} of ${group.name}, ${parts.join('; ')}.`;
  const listed = new Set(members);
  const mayHoldMore =
    isOpen &&
    idsIn(bothBits(membership.people, asBits(crowd, membership.words).maybe)).some(
      (who) => !listed.has(who) && !membership.isGroup(who),
    );
  const more = mayHoldMore ? ' Its members are not known in full, and may include someone who can.' : '';
  return { allow, unknown, deny, mayHoldMore, text: known + more };
}

/** Reads verdicts for a whole cast as the best answer that any member of each of some groups has. */
export class BestOfMembers {
  private readonly groups: readonly { readonly people: Bits; readonly classes: Bits }[];
  private readonly known = new Map<ByClass, readonly Truth[]>();

  /** The cast must hold all of `members`, which has one list for each group. */
  constructor(
    private readonly logic: Logic,
    members: readonly (readonly Id[])[],
  ) {
    this.groups = members.map((ids) => {
      const people = bitsOf(ids, logic.cast.principals.length);
      return { people, classes: logic.cast.classesOf(people) };
    });
  }

  in(verdicts: Verdicts): readonly Truth[] {
    const { logic, groups } = this;
    const usual = usualOf(verdicts);
    const best = ({ sure, maybe }: { sure: Bits; maybe: Bits }, some: Bits): Truth =>
      intersect(sure, some) ? YES : maybe !== sure && intersect(maybe, some) ? MAYBE : NO;
    const others = verdicts instanceof Excepted ? [...verdicts.others] : [];
    // Someone who falls short of their class may be all there is of it.
    if (others.some(([who, truth]) => truth < logic.truthFor(usual, who))) {
      const crowd = asBits(logic.crowd(verdicts), logic.cast.principals.length);
      return groups.map(({ people }) => best(crowd, people));
    }
    let truths = cached(this.known, usual, () =>
      groups.map(({ classes }) => best(logic.bits(usual), classes)),
    );
    for (const [who, truth] of others)
      truths = truths.map((was, at) => {
        const { people } = groups[at] as { people: Bits };
        return truth > was && truthFor({ sure: people, maybe: people }, who) === YES ? truth : was;
      });
    return truths;
  }
}
