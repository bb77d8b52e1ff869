import type { Engine } from '../../engine/engine';
import { asBits, bitsOf, everyoneIn, intersect, setBit, type Bits } from '../../engine/evaluate/crowd';
import { isSameHolder } from '../../engine/evaluate/outcomes';
import type { Stage } from '../../engine/evaluate/stage';
import type { Logic, Verdicts } from '../../engine/evaluate/verdicts';
import { registersOn } from '../../engine/evaluate/anchors';
import { alikeOfType } from '../../engine/lists/families';
import { played, type Alike } from '../../engine/lists/likeness';
import { demandOf, logicFor, Sweep, type Demand } from '../../engine/lists/sweep';
import { reachOf } from '../../engine/lists/what-can';
import type { ActionKind } from '../../model/action-names';
import { isPrincipalId, type Entity, type Id } from '../../model/entity';
import { addTo, groupBy } from '../../model/maps';
import { pathEntity, TRANSIENT } from '../../model/question';
import type { Work } from '../../model/work';
import { actionKind } from '../../rules/actions';
import { NO, YES, type Holder, type Truth } from '../../rules/requirement';
import { waysTo } from '../access/ways';
import type { Survey } from '../access/survey';
import { creditHolders, type Cohort } from './credit';
import { decidersOf, type Deciders } from './deciders';
import { GrantLedger } from './ledger';

/** Who is allowed one action on a cohort, and who holds what decides it. */
interface TracedAction {
  readonly kind: ActionKind;
  readonly usual: Verdicts;
  /** For whoever has each role. */
  readonly roles: readonly Verdicts[];
  readonly deciders: readonly Deciders[];
  readonly main: readonly Holder[];
}

const isDecidedAlike = (one: TracedAction, { kind, main }: TracedAction): boolean =>
  one.kind === kind &&
  one.main.length === main.length &&
  one.main.every((holder, at) => isSameHolder(holder, main[at]) && holder.on.id === main[at]?.on.id);

const STEPS_A_SLICE = 32;

/** These principals and all groups that they may be in: objects with grants to two groups differ only if both are cast. */
function withTheirGroups({ scenario, membership }: Engine, principals: readonly Id[]): Bits {
  const cast = bitsOf(principals, membership.words);
  const groups = scenario
    .ofType('group', 'localGroup')
    .filter(({ id }) => intersect(cast, asBits(membership.crowdOf(id), membership.words).maybe));
  for (const { id } of groups) setBit(cast, id);
  return cast;
}

/** Follows every answer of a list back to the grants that it rests on. */
export class Tracer {
  readonly ledger: GrantLedger;
  private readonly logic: Logic;
  /** The principals that the list is about. */
  private readonly wanted: Verdicts;

  /** Without `people`, it is about everyone. */
  constructor(
    private readonly survey: Survey,
    private readonly people?: readonly Id[],
  ) {
    const { scenario, stages, membership } = survey.engine;
    const principals = people?.filter(isPrincipalId);
    const cast = principals ? withTheirGroups(survey.engine, principals) : everyoneIn(scenario);
    this.logic = logicFor(cast, [stages], principals ? [principals] : []);
    this.wanted = principals
      ? this.logic.of(this.logic.cast.classesOf(bitsOf(principals, membership.words)))
      : YES;
    this.ledger = new GrantLedger(scenario, membership, this.logic);
  }

  *trace(asked: readonly Entity[]): Work<void> {
    const { survey } = this;
    const { scenario } = survey.engine;
    const stored = asked.filter(({ id }) => id !== TRANSIENT).map(({ id }) => id);
    const ways = survey.kind === 'read' ? waysTo(scenario, stored) : [];
    const ids = new Set([...stored, ...ways.map(({ on }) => on)]);
    const sweep = this.sweepIn(survey.workspaces);
    const types = groupBy(ids, (id) => scenario.get(id).type);
    let [done, steps] = [0, 0];
    for (const [type, some] of types) {
      const demands = (survey.actions.get(type) ?? []).map((name) => demandOf(type, name));
      for (const alike of alikeOfType(sweep, type, demands, (id) => ids.has(id))) {
        for (const cohort of alike ? this.cohortsOf(alike) : []) {
          this.creditCohort(sweep, cohort);
          if (++steps % STEPS_A_SLICE === 0) yield { done, total: ids.size };
        }
        if (!alike) yield;
      }
      done += some.length;
    }
    for (const way of ways)
      if (typeof way.object === 'string') {
        const there = this.sweepIn(survey.arrivals.placesOf(way), way.metastore);
        this.creditMadeUp(
          there,
          pathEntity(way.object, way.metastore),
          [demandOf('path', way.action)],
          way.on,
        );
        yield;
      }
    for (const subject of asked.filter(({ id }) => id === TRANSIENT)) {
      const demands = (survey.actions.get(subject.type) ?? []).map((name) => demandOf(subject.type, name));
      this.creditMadeUp(sweep, subject, demands, TRANSIENT);
    }
    yield* this.creditRecipients(ids);
  }

  /** Adds what is held on these objects and gives nobody anything by itself. */
  *addIdle(objects: readonly Entity[]): Work<void> {
    const { ledger, logic, wanted } = this;
    const { scenario, stages, membership } = this.survey.engine;
    for (const [at, object] of objects.entries()) {
      const home = scenario.enclosing(object, 'workspace');
      const stage = home ? stages.root.in(home) : stages.root;
      for (const register of object.id === TRANSIENT ? [] : registersOn(object.type))
        for (const holder of register.types?.includes(object.type) === false
          ? []
          : register.of(object, stage)) {
          if (holder.gap || !holder.key || holder.on.id !== object.id) continue;
          const isWanted = membership.isGroup(holder.who)
            ? logic.meet(wanted, logic.membersOf(holder.who, membership))
            : logic.cast.has(holder.who) && logic.truthFor(wanted, holder.who) === YES;
          if (isWanted) ledger.grant(holder, ledger.only(object.id));
        }
      for (const who of object.recipients ?? [])
        if (this.people?.includes(who) ?? true) this.shareGrant(who, object.id);
      if (at % (STEPS_A_SLICE * 32) === 0) yield;
    }
  }

  private sweepIn(places: readonly (Id | undefined)[], metastore?: Id): Sweep {
    const { survey, logic } = this;
    const circumstances = survey.in(undefined);
    return new Sweep(survey.engine.stages, logic, places, {
      ...circumstances,
      metastore: metastore ?? circumstances.metastore,
    });
  }

  private cohortsOf({ demands, objects, named }: Alike): Cohort[] {
    const { scenario } = this.survey.engine;
    // What is held inside a container bears on that one, and not on its likes.
    const isAlone = registersOn(scenario.get(objects[0] as Id).type).some(({ footprint }) => footprint.below);
    const keyOf = (at: number): number => (isAlone ? at : scenario.get(objects[at] as Id).parent);
    return [...groupBy(objects.keys(), keyOf).values()].map((positions) => {
      const [ids, casts] = [positions.map((at) => objects[at] as Id), positions.map((at) => named[at] ?? [])];
      const byRole = (ids.length > 1 ? (casts[0] ?? []) : []).map(() => new Map<Id, Id[]>());
      for (const [role, objectsOf] of byRole.entries())
        for (const [at, id] of ids.entries()) addTo(objectsOf, casts[at]?.[role] as Id, id);
      const first = scenario.get(ids[0] as Id);
      return {
        demands,
        objects: ids.length > 1 ? ids : this.ledger.only(first.id),
        named: casts,
        first,
        byRole,
      };
    });
  }

  /** A path or a home folder that is not listed. `opens` is the object whose data is there, if one is. */
  private creditMadeUp(sweep: Sweep, first: Entity, demands: readonly Demand[], opens: Id): void {
    this.creditCohort(sweep, { demands, objects: this.ledger.only(opens), named: [[]], first, byRole: [] });
  }

  /** Most actions of a kind are decided by the same holders, who are then credited once. */
  private creditCohort(sweep: Sweep, cohort: Cohort): void {
    const { logic } = this;
    const groups: TracedAction[][] = [];
    for (const demand of cohort.demands) {
      const one = this.traced(sweep, cohort, demand);
      const alike = one && groups.find(([other]) => isDecidedAlike(one, other as TracedAction));
      if (one) (alike ?? (groups[groups.length] = [])).push(one);
    }
    for (const some of groups) {
      const { kind, main } = some[0] as TracedAction;
      const anyOf = (verdictsOf: (each: TracedAction) => Verdicts): Verdicts =>
        some.reduce<Verdicts>((all, each) => logic.or(all, verdictsOf(each)), NO);
      const usual = anyOf((each) => each.usual);
      const roles = cohort.byRole.map((_, at) => anyOf((each) => each.roles[at] ?? NO));
      creditHolders(this.ledger, cohort, main, kind, usual, roles);
      if (!logic.mayBeCertainBeyond(usual, main, this.ledger.membership)) continue;
      const others = logic.not(logic.covered(main, this.ledger.membership, false));
      for (const each of some) {
        const rest = logic.and(each.usual, others);
        const holders = logic.best(rest) === YES ? each.deciders.flatMap((one) => one.any()) : [];
        creditHolders(this.ledger, cohort, holders, kind, rest, []);
      }
    }
  }

  /** Nothing where nobody is allowed. */
  private traced(sweep: Sweep, cohort: Cohort, demand: Demand): TracedAction | undefined {
    const { logic, wanted, survey } = this;
    const { first, byRole, named } = cohort;
    const stages = new Set<Stage>();
    const answers = (playing?: Id | null): Verdicts => {
      const found = sweep.bestAndWhere(demand, ...played(first, playing));
      const verdicts = logic.and(found.verdicts, wanted);
      if (verdicts !== NO) for (const stage of found.stages) stages.add(stage);
      return verdicts;
    };
    const roles = byRole.map((_, at) => answers(named[0]?.[at]));
    const usual = answers(roles.length > 0 ? null : undefined);
    if (stages.size === 0) return undefined;
    const deciders = [...stages].map((stage) => decidersOf(demand.whole, first, stage));
    const main = deciders.length > 1 ? deciders.flatMap((each) => each.main) : (deciders[0] as Deciders).main;
    const kind = survey.kind ?? (actionKind(first.type, demand.name) as ActionKind);
    return { kind, usual, roles, deciders, main };
  }

  private shareGrant(who: Id, share: Id): ReturnType<GrantLedger['grant']> {
    return this.ledger.grant({ who, key: 'recipients', right: 'SELECT' }, this.ledger.only(share));
  }

  private *creditRecipients(ids: ReadonlySet<Id>): Work<void> {
    const { survey, ledger, people } = this;
    const { scenario, stages } = survey.engine;
    for (const who of scenario.idsOf('recipient').filter((id) => people?.includes(id) ?? true)) {
      const shares = scenario.ofType('share').filter(({ recipients }) => recipients?.includes(who));
      const assets = shares.map((share) => new Set(share.assets));
      const question = { principals: [who], actions: survey.actions, keeps: (id: Id) => ids.has(id) };
      for (const reached of reachOf(stages, question)) {
        const object = scenario.find(reached?.objects[0]);
        for (const [at, share] of shares.entries())
          if (reached && object && (assets[at]?.has(object.id) || assets[at]?.has(object.parent)))
            ledger.credit(this.shareGrant(who, share.id), 'read', reached.objects, {
              one: who,
              truth: reached.truths[0] as Truth,
            });
        yield;
      }
    }
  }
}
