import type { Engine } from '../../engine/engine';
import { and, type Crowd } from '../../engine/evaluate/crowd';
import type { Editor } from '../../model/editor';
import { isId, isUnknown, type Entity, type Id } from '../../model/entity';
import { cached } from '../../model/maps';
import { described } from '../../model/names';
import type { Scenario } from '../../model/scenario';
import { scopeNamed, scopeOpening } from '../../model/scopes';
import { isInSchema, storesRows } from '../../model/types';
import { capitalised, someOf } from '../../model/wording';
import { isHiveType } from '../../model/hive';
import { exempted } from '../../rules/catalog/filters-and-masks';
import { applies, protectionName } from '../../rules/catalog/policies';
import { isListed, protectionsOf, type Protection } from '../../rules/catalog/protections';
import { readActionOf } from '../../rules/catalog/uses';
import { Gap, NO, YES, type Requirement } from '../../rules/requirement';
import { routeAction } from '../../rules/routes';
import { Arrivals } from '../access/arrivals';
import { flowsIn, upstreamOf, type Flow } from '../access/flows';
import type { Way } from '../access/way';
import { cure, peopleOnlyIn, type Cure, type Finder, type Finding } from './finding';

/** Data that reaches a carrier's callers with rights that are not theirs. */
interface Handed {
  readonly source: Entity;
  /** The carrier's own source, from which this comes. */
  readonly first: Id;
  /** Whom its filters and masks see. */
  readonly viewer: Id | 'nobody';
  /** It lies beneath a view or function, whose readers never needed rights on it. */
  readonly isBeneath: boolean;
}

interface Leak extends Handed {
  readonly people: readonly Id[];
  readonly protection?: Protection;
}

const holdsData = ({ type }: Entity): boolean => isInSchema(type) || isHiveType(type);

/** What a stored copy or a share further up hands on is for its own finding to tell. */
function handedOnBy({ scenario, stages }: Engine, carrier: Entity): Handed[] {
  const { byCarrier } = flowsIn(scenario);
  const found = new Map<string, Handed>();
  function follow({ source: id, route: { seenAs }, carrier: by }: Flow, from?: Handed): void {
    if (from && seenAs === 'nobody') return;
    const lender = typeof seenAs === 'object' ? seenAs.identity.of(scenario.get(by), stages.root) : undefined;
    const viewer =
      lender instanceof Gap ? undefined : (lender?.id ?? (seenAs as 'nobody' | undefined) ?? from?.viewer);
    if (viewer === undefined) return;
    const isBeneath = from !== undefined && (from.isBeneath || holdsData(from.source));
    const handed = { source: scenario.get(id), first: from?.first ?? id, viewer, isBeneath };
    const key = `${id} ${viewer} ${isBeneath}`;
    if (found.has(key)) return;
    found.set(key, handed);
    for (const next of byCarrier.get(id) ?? []) follow(next, handed);
  }
  for (const flow of byCarrier.get(carrier.id) ?? []) follow(flow);
  return [...found.values()].filter(({ source }) => holdsData(source) && source.type !== 'model');
}

/** An answer takes a filter, mask or policy that is not known in full not to fail the query. */
const mayFailUnseen = (scenario: Scenario, table: Entity): boolean =>
  storesRows(table.type) &&
  (isUnknown(table, 'columns') ||
    protectionsOf(scenario, table).some(
      (each) => !isListed(each) || each.doubt || each.unnamed || scenario.find(each.policy)?.unknown,
    ));

/** A table that may keep an app or agent from answering anyone. An index serves a copy, and queries none. */
function unsureTableOf(scenario: Scenario, { id, type, writes = [] }: Entity): Entity | undefined {
  const used = type === 'vectorIndex' ? [] : [...upstreamOf(scenario, [id]), ...writes.filter(isId)];
  return used.map((each) => scenario.get(each)).find((each) => mayFailUnseen(scenario, each));
}

class ExposureSearch {
  private readonly arrivals: Arrivals;
  private readonly readers = new Map<Id, Crowd>();

  constructor(private readonly engine: Engine) {
    this.arrivals = new Arrivals(engine);
  }

  *findingsOn(carrier: Entity): Generator<Finding, void> {
    const handed = handedOnBy(this.engine, carrier);
    const [flow] = flowsIn(this.engine.scenario).byCarrier.get(carrier.id) ?? [];
    if (!flow || handed.length === 0) return;
    const way = { action: routeAction(flow.route, carrier.type), object: carrier.id, on: carrier.id };
    const audience = this.crowdThrough(way);
    const others = (people: readonly Id[]): Id[] => people.filter((id) => id !== carrier.runAs);
    const unmasked = handed.flatMap((each) =>
      this.liftedFrom(each).map((protection) => ({
        ...each,
        protection,
        people: others(this.subjectTo(protection, audience)),
      })),
    );
    const exposed = handed
      .filter(({ isBeneath }) => !isBeneath)
      .map((each) => ({
        ...each,
        people: others(peopleOnlyIn(this.engine, audience, this.readersOf(each.source))),
      }));
    for (const [kind, leaks] of [
      ['unmasked', unmasked],
      ['exposed', exposed],
    ] as const) {
      const [first, ...more] = (leaks as Leak[]).filter(({ people }) => people.length > 0);
      if (first) yield this.finding(kind, carrier, way, [first, ...more]);
    }
  }

  private crowdThrough(way: Way): Crowd {
    return this.arrivals.logic.crowd(this.arrivals.through(way));
  }

  private readersOf({ id, type }: Entity): Crowd {
    return cached(this.readers, id, () =>
      this.crowdThrough({ action: readActionOf(type), object: id, on: id }),
    );
  }

  /** The filters and masks of a source that certainly leave its viewer alone. */
  private liftedFrom({ source, viewer }: Handed): Protection[] {
    const { scenario, stages } = this.engine;
    const listed = storesRows(source.type) ? protectionsOf(scenario, source).filter(isListed) : [];
    const holds = (requirement: Requirement, subject: Protection, who: Id): number =>
      stages.truth({ requirement, subject, stage: stages.root }, who);
    return listed.filter(
      (each) =>
        each.function !== undefined &&
        (viewer === 'nobody' || holds(applies, each, viewer) === NO || holds(exempted, each, viewer) === YES),
    );
  }

  private subjectTo(subject: Protection, audience: Crowd): Id[] {
    const { stages } = this.engine;
    const crowd = (requirement: Requirement): Crowd =>
      stages.crowd({ requirement, subject, stage: stages.root });
    return peopleOnlyIn(this.engine, and(audience, crowd(applies)), crowd(exempted));
  }

  private finding(
    kind: 'unmasked' | 'exposed',
    carrier: Entity,
    way: Way,
    leaks: readonly [Leak, ...Leak[]],
  ): Finding {
    const { engine, arrivals } = this;
    const { scenario } = engine;
    const [{ people, protection, source, viewer }] = leaks;
    const it = (entity: Entity): string => described(scenario, entity);
    return {
      kind,
      entity: carrier,
      describe() {
        const sources = [...new Set(leaks.map((leak) => leak.source))];
        const names = someOf(people, (id) => scenario.get(id).name);
        const identity =
          viewer === 'nobody' || scenario.get(viewer).implicit
            ? 'its own identity'
            : scenario.get(viewer).name;
        const how =
          viewer === 'nobody'
            ? 'It serves a copy, with grants of its own'
            : `The data is read as ${identity}`;
        const unsure = unsureTableOf(scenario, carrier);
        const effect = protection
          ? `${how}, so ${protectionName(scenario, protection)} does not apply. On ${it(source)} itself it applies to ${names}.`
          : `${how}. That opens ${it(source)} to ${names}.`;
        return {
          title: `${capitalised(it(carrier))} ${unsure ? 'may show' : 'shows'} ${someOf(sources, it)} ${protection ? 'without filters or masks' : 'to people who cannot read it'}`,
          reason: unsure
            ? `${effect} The filters and masks on ${it(unsure)} are not all known, and one may fail the query.`
            : effect,
          question: arrivals.question(way, people[0] as Id),
        };
      },
      cures: () => (carrier.type === 'vectorIndex' ? indexCures : hostCures)(engine, carrier, leaks),
    };
  }
}

function indexCures(engine: Engine, { id, grants = [] }: Entity, leaks: readonly Leak[]): Cure[] {
  const people = leaks.flatMap((leak) => leak.people);
  const covering = grants.filter(({ to }) => people.some((who) => engine.membership.isIn(who, to) === YES));
  return [
    cure(engine, 'Revoke their grants on the index', (editor) => {
      for (const { to } of covering) editor.take(id, 'grants', to);
    }),
    cure(engine, 'Drop the index', (editor) => editor.remove(id)),
  ];
}

function hostCures(engine: Engine, host: Entity, leaks: readonly Leak[]): Cure[] {
  const firsts = [...new Set(leaks.map(({ first }) => engine.scenario.get(first)))];
  const stop = (editor: Editor): void => {
    for (const { id } of firsts)
      for (const key of ['reads', 'calls'] as const) editor.unlink(host.id, key, id);
  };
  const held = host.scopes ?? [];
  const needed = new Set(firsts.flatMap(({ type }) => scopeOpening(type) ?? []));
  const lacking = [...needed].filter((scope) => !held.some((each) => scopeNamed(each) === scope));
  const forUser = cure(engine, 'Have it act for the user there', (editor) => {
    stop(editor);
    for (const each of firsts) editor.link(host.id, holdsData(each) ? 'userReads' : 'userCalls', each.id);
    if (lacking.length > 0) editor.set(host.id, 'scopes', [...held, ...lacking]);
  });
  const isCovered = firsts.every(({ type }) => scopeOpening(type));
  return [...(isCovered ? [forUser] : []), cure(engine, 'Have it leave that data out', stop)];
}

/** Data that an app, an agent or an index shows to people who could not read it, or could not see all of it. */
export const exposedData: Finder = function* (engine) {
  let exposure: ExposureSearch | undefined;
  for (const carrier of engine.scenario.ofType('app', 'servingEndpoint', 'vectorIndex')) {
    yield;
    if (carrier.reads ?? carrier.calls) yield* (exposure ??= new ExposureSearch(engine)).findingsOn(carrier);
  }
};
