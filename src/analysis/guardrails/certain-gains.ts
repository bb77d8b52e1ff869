import type { Engine } from '../../engine/engine';
import { anchorsOf, registersOn } from '../../engine/evaluate/anchors';
import { asBits, idsIn, intersect, lessBits, type Bits } from '../../engine/evaluate/crowd';
import { tapsOf, type Tap } from '../../engine/evaluate/holdings';
import { bitsOfList } from '../../engine/evaluate/id-lists';
import type { Stage } from '../../engine/evaluate/stage';
import { walkEvidence } from '../../engine/explain/read-evidence';
import { Linker } from '../../engine/lists/links';
import { demandOf } from '../../engine/lists/sweep';
import { ACCOUNT, ACCOUNT_USERS, type Entity, type Id } from '../../model/entity';
import { addTo, cached, newMap } from '../../model/maps';
import { inSlices, type Work } from '../../model/work';
import { YES, type Holder, type Register } from '../../rules/requirement';
import type { Way } from '../access/way';
import { FOR_NONE } from '../diff/contact';
import type { DiffInquiry } from '../diff/inquiry';
import { Headcount } from '../people/headcount';
import { SharedLists } from '../people/shared-lists';
import { callerTaps, type CallerTaps } from './caller-taps';
import { questionsOf } from './scanner';

const ENTITIES_A_SLICE = 256;

/** Those whom a leaf now certainly covers on one entity, and did not before. */
interface CertainGain {
  readonly tap: Tap;
  readonly people: readonly Id[];
}

/** What a change certainly gives to whom, by a grant, a post or a membership, whether or not any answer moves. */
export class CertainGains {
  private readonly byEntity = new Map<Id, CertainGain[]>();
  private readonly asked = new Map<string, CallerTaps>();
  private readonly byWay = new Map<string, readonly CertainGain[]>();
  /** Thousands of objects name the same few groups before and after. */
  private readonly members = new Map<Id, readonly Id[]>();
  private readonly remainders = new Map<readonly Id[], Map<Id, readonly Id[]>>();

  /** Equal lists are one. */
  private readonly lists = new SharedLists();
  private readonly named = new Map<string, readonly Id[]>();
  private gainers?: readonly Id[];

  private constructor(private readonly inquiry: DiffInquiry) {}

  static *of(inquiry: DiffInquiry): Work<CertainGains> {
    const { seeds, after } = inquiry;
    const gains = new CertainGains(inquiry);
    const suspects =
      seeds.regrouping.groups.size > 0
        ? after.scenario.all()
        : [...seeds.changedHolders.keys()].map((id) => after.scenario.get(id));
    yield* inSlices(suspects, ENTITIES_A_SLICE, (entity) => {
      if (inquiry.before.scenario.find(entity.id)?.type !== entity.type) return;
      for (const register of registersOn(entity.type)) gains.note(entity, register);
    });
    return gains;
  }

  get everyone(): readonly Id[] {
    const lists = (): (readonly Id[])[] => [...this.byEntity.values()].flat().map(({ people }) => people);
    return (this.gainers ??= idsIn(Headcount.of(lists()).principals));
  }

  /** Those who gain a right that this way may ask of its caller, of the lists that `matters` picks. Many ways share a list. */
  towards(way: Way, matters: (people: readonly Id[]) => boolean): Set<readonly Id[]> {
    const gains = this.gainsOn(way, ({ people }) => matters(people));
    return new Set(gains.map(({ people }) => people).filter(matters));
  }

  /** Reading all that a way asks is slow, so it is left for where a gain lies on another object that it may turn to. */
  private gainsOn(way: Way, matters: (gain: CertainGain) => boolean): readonly CertainGain[] {
    const { action, object, metastore } = way;
    const { after, impact } = this.inquiry;
    const { scenario, stages } = after;
    const asked = (): readonly CertainGain[] =>
      cached(this.byWay, `${action} ${object} ${metastore}`, () => this.askedBy(way));
    if (typeof object === 'string') return asked();
    if (impact.on(object) === FOR_NONE) return [];
    const entity = scenario.get(object);
    const { type } = entity;
    const { near, far } = cached(this.asked, `${type} ${action}`, () =>
      callerTaps(demandOf(type, action).whole, type, stages.root),
    );
    const footing = [ACCOUNT, ...scenario.idsOf('workspace'), ...Linker.of(stages).footing([object])];
    if (footing.some((id) => this.byEntity.get(id)?.some((gain) => far.has(gain.tap) && matters(gain))))
      return asked();
    return scenario
      .lineage(entity)
      .flatMap(({ id }) => this.byEntity.get(id)?.filter(({ tap }) => near.has(tap)) ?? []);
  }

  private askedBy(way: Way): CertainGain[] {
    const { after } = this.inquiry;
    const gains: CertainGain[] = [];
    for (const question of questionsOf(after, {}, way, ACCOUNT_USERS))
      walkEvidence(after.evidence(question), (need) => {
        if (need.kind !== 'among' || need.actor !== ACCOUNT_USERS) return true;
        for (const { id } of after.scenario.lineage(need.subject))
          for (const gain of this.byEntity.get(id) ?? [])
            if (gain.tap.leaf === need.leaf && (gain.tap.inherited || id === need.subject.id))
              gains.push(gain);
        return true;
      });
    return [...new Set(gains)];
  }

  private note(entity: Entity, register: Register): void {
    const { seeds } = this.inquiry;
    const isRelisted = seeds.changedHolders.get(entity.id)?.has(register);
    for (const [was, is] of seeds.stagesFor(register.footprint, entity.id)) {
      const moved = is
        .listed(register, entity)
        .filter(({ who }) => isRelisted || seeds.regrouping.groups.has(who));
      for (const tap of moved.length > 0 ? anchorsOf(entity.type).taps : []) {
        if (
          tap.register !== register ||
          !moved.some((each) => tap.leaf.accepts?.(each, tap.inherited) ?? true)
        )
          continue;
        for (const people of this.newlyCovered(was, is, tap, entity.id))
          if (people.length > 0) addTo(this.byEntity, entity.id, { tap, people });
      }
    }
  }

  /** Those whom its groups bring, even if they were named singly before, and those who are newly named so. */
  private newlyCovered(was: Stage, is: Stage, tap: Tap, id: Id): (readonly Id[])[] {
    const [had, has] = [certainHolders(was, tap, id), certainHolders(is, tap, id)];
    const groupsAmong = (holders: readonly Holder[], { membership }: Stage): Id[] =>
      [...new Set(holders.map(({ who }) => who))].filter((who) => membership.isGroup(who));
    const [before, after] = [groupsAmong(had, was), groupsAmong(has, is)];
    const { regrouping } = this.inquiry.seeds;
    const brought = after
      .filter((group) => regrouping.groups.has(group) || !before.includes(group))
      .map((group) => this.brought(group, before));
    const wasNamed = new Set(had.map(({ who }) => who));
    const isNew = (who: Id): boolean =>
      !wasNamed.has(who) && !before.some((group) => was.isIn(who, group) === YES);
    const named = has.map(({ who }) => who).filter((who) => !is.membership.isGroup(who) && isNew(who));
    return [...brought, cached(this.named, named.join(), () => named)];
  }

  /** The members of a group who were in none of these before. */
  private brought(group: Id, earlier: readonly Id[]): readonly Id[] {
    const { before, after, seeds } = this.inquiry;
    const membersOf = (id: Id, { membership }: Engine): Bits =>
      asBits(membership.crowdOf(id), seeds.words).sure;
    const without = (ids: readonly Id[], other: Id): readonly Id[] =>
      cached(cached(this.remainders, ids, newMap<Id, readonly Id[]>), other, () => {
        const [own, theirs] = [bitsOfList(ids), membersOf(other, before)];
        return intersect(own, theirs) ? this.lists.of(lessBits(own, theirs)) : ids;
      });
    const all = cached(this.members, group, () => this.lists.of(membersOf(group, after)));
    // Its own earlier members go first, which leaves the same few for every object.
    const newcomers = earlier.includes(group) ? without(all, group) : all;
    return newcomers.length > 0 ? earlier.reduce(without, newcomers) : newcomers;
  }
}

/** With those whom the containers above it pass down. */
function certainHolders(stage: Stage, { leaf, register, inherited }: Tap, id: Id): Holder[] {
  const entity = stage.scenario.get(id);
  const found = stage
    .listed(register, entity)
    .filter((each) => !each.gap && (leaf.accepts?.(each, inherited) ?? true));
  const above = tapsOf(leaf, entity.type).find((tap) => tap.inherited);
  for (let list = above && stage.list(above, entity); list; list = list.above)
    for (const holder of list.holders) if (!holder.gap) found.push(holder);
  return found;
}
