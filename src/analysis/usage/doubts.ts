import { Engine } from '../../engine/engine';
import { asBits, idsIn, truthFor, type Crowd } from '../../engine/evaluate/crowd';
import { normalAction } from '../../model/action-words';
import { importDates } from '../../model/as-of';
import { isPrincipalId, isUnknown, type Entity, type Id, type Question, type Ref } from '../../model/entity';
import { cached } from '../../model/maps';
import { questionRefs } from '../../model/references';
import { unlessRefused } from '../../model/refusal';
import { pathIn } from '../../model/resolve';
import type { Scenario } from '../../model/scenario';
import { isGroup, isInSchema } from '../../model/types';
import { counted } from '../../model/wording';
import type { Work } from '../../model/work';
import { actionKind, listableActions } from '../../rules/actions';
import { MAYBE, NO, type Truth } from '../../rules/requirement';
import { StandIns } from '../stand-ins';
import { truthOf } from './answers';
import { erosionBetween } from './erosion';
import { typeNamed, type Records } from './records';
import type { RecordedDeed } from './usage';
import { totalOf } from './uses';
import { seenText } from './wording';
import type { Ask } from '../../rules/edits/permit';

/** Allowed rows that lack the same thing in the scenario, and whose access a change may take away. */
export interface UsageDoubt {
  /** Those in the scenario who lose what the rows may be about. */
  readonly losers: ReadonlySet<Id>;
  readonly text: string;
}

const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const stem = (name: string): string => name.toLowerCase().replace(/@.*/, '');

/** A stranger may be in any group, or be someone whom the scenario calls otherwise. */
const mayStandFor = (entity: Entity, name: string): boolean =>
  isGroup(entity) ||
  stem(entity.name) === stem(name) ||
  (entity.type === 'servicePrincipal' && entity.applicationId === undefined && UUID.test(name));

/** What a whole import lacks and was last seen before it is gone, as leavers and dropped tables are. */
function goneBefore(scenario: Scenario): number {
  const [oldest, ...others] = importDates(scenario.account);
  const isAllDated = scenario.account.imports?.length === others.length + 1;
  const isPartial = scenario
    .ofType('metastore', 'workspace', 'group')
    .some((each) => isUnknown(each, 'objects') || isUnknown(each, 'members'));
  return oldest === undefined || !isAllDated || isPartial ? -Infinity : Date.parse(oldest);
}

/** Turns a row that cannot be placed into the questions that it may be about. */
class Guesser {
  readonly standIns: StandIns;
  private readonly made = new Map<string, Id>();

  constructor(
    private readonly records: Records,
    after: Scenario,
  ) {
    this.standIns = new StandIns([records.scenario, after]);
  }

  asks(deed: RecordedDeed, workspace: Id | undefined): Ask[] {
    const { scenario } = this.records;
    const all = scenario.idsOf('workspace');
    const places = workspace === undefined && all.length > 0 ? all : [workspace];
    const [objects, action] = [this.objects(deed, workspace), normalAction(deed.action)];
    // Whatever it is, nobody uses it without getting in.
    if (objects.length === 0)
      return places.flatMap((place) => (place ? { action: 'enter', object: place, workspace: place } : []));
    return objects.flatMap((object) => {
      const [version] = this.standIns.versions as [Scenario];
      const entity = typeof object === 'number' ? version.get(object) : undefined;
      const [type, home] = [entity?.type ?? 'path', entity && version.enclosing(entity, 'workspace')?.id];
      const known = listableActions(type);
      const meant = known.filter((each) => each === action || actionKind(type, each) === action);
      return (meant.length > 0 ? meant : known.filter((each) => actionKind(type, each) !== 'see')).flatMap(
        (each) => (home ? [home] : places).map((place) => ({ action: each, object, workspace: place })),
      );
    });
  }

  private objects({ type: word, object: name }: RecordedDeed, workspace: Id | undefined): Ref[] {
    const { records, standIns } = this;
    const type = typeNamed(word) ?? 'table';
    if (type === 'path') return [unlessRefused(() => pathIn(`path:${name}`)) ?? []].flat();
    const named = records.lookUp(type, name, workspace).map(({ id }) => id);
    if (named.length > 0 || !isInSchema(type)) return named;
    const made = type === 'volume' || type === 'function' || type === 'model' ? type : 'table';
    return records
      .containersOf(name, workspace)
      .map((home) =>
        cached(this.made, `${home.id} ${made}`, () =>
          standIns.object(home, home.type.startsWith('hive') ? 'hiveTable' : made),
        ),
      );
  }
}

/** Those whose answer to a question is worse in the later version. */
function losersOf(before: Engine, after: Engine, ask: Ask): Entity[] {
  const { scenario, membership } = before;
  const [anyone] = scenario.idsOf('group') as [Id];
  const crowdIn = (engine: Engine): Crowd => {
    const question = { ...ask, who: anyone };
    const isThere = questionRefs(question).every((id) => engine.scenario.find(id));
    return (isThere && unlessRefused(() => engine.stages.crowd(engine.stages.request(question)))) || NO;
  };
  const [was, is] = [crowdIn(before), crowdIn(after)];
  const now = (id: Id): Truth => (after.scenario.find(id) ? truthFor(is, id) : NO);
  return idsIn(asBits(was, membership.words).maybe).flatMap((id) =>
    now(id) < truthFor(was, id) ? (scenario.find(id) ?? []) : [],
  );
}

/**
 * A row that names something which the scenario lacks is a use all the same. A new table counts as one in its schema, a
 * stranger as a member of any group, and an unknown workspace as each of the known ones.
 */
export function* doubtsAbout(before: Engine, after: Engine, records: Records): Work<UsageDoubt[]> {
  const { usage, strays } = records;
  const [guesser, since] = [new Guesser(records, after.scenario), goneBefore(before.scenario)];
  const guesses = new Map<string, Ask[]>();
  const live: { why: string; row: number; asks: Ask[] }[] = [];
  for (const [why, rows] of strays)
    for (const row of rows) {
      const [at, workspace] = [usage.deed[row]!, records.workspaceOf(row)];
      if (usage.isDenied[row] || (usage.lastSeen[row]! < since && records.namesWhatMayBeGone(row))) continue;
      const asks = cached(guesses, `${at} ${workspace}`, () => guesser.asks(usage.deeds[at]!, workspace));
      if (live.push({ why, row, asks }) % 200 === 0) yield;
    }
  const [was, is] = [before, after].map((engine, at) => {
    const version = guesser.standIns.versions[at]!;
    return version === engine.scenario ? engine : new Engine(version);
  }) as [Engine, Engine];
  const erodes = live.length > 0 && (yield* erosionBetween(was, is));
  const falls = (question: Question): boolean => {
    const [then, now] = [truthOf(was, question), truthOf(is, question)];
    return now < then || (now === MAYBE && then === MAYBE && erodes && erodes(question));
  };
  const [crowds, lost] = [new Map<string, Entity[]>(), new Map<string, boolean>()];
  const found = new Map<string, { rows: number[]; losers: Set<Id> }>();
  for (const [done, { why, row, asks }] of live.entries()) {
    const [who, name] = [records.whoOf(row), usage.principals[usage.principal[row]!]!];
    const losing = (ask: Ask): Id[] => {
      const key = `${ask.action} ${ask.object} ${ask.workspace}`;
      if (who === undefined)
        return cached(crowds, key, () => losersOf(was, is, ask)).flatMap((each) =>
          mayStandFor(each, name) ? each.id : [],
        );
      const question = { ...ask, who, workspace: isPrincipalId(who) ? ask.workspace : undefined };
      return cached(lost, `${who} ${key}`, () => falls(question)) ? [who] : [];
    };
    const ids = asks.flatMap(losing);
    if (ids.length > 0) {
      const doubt = cached(found, why, () => ({ rows: [] as number[], losers: new Set<Id>() }));
      doubt.rows.push(row);
      for (const id of ids) doubt.losers.add(id);
    }
    if (done % 50 === 0) yield { done, total: live.length, label: 'Placing rows that match nothing' };
  }
  const latest = (rows: readonly number[]): number =>
    rows.reduce((best, row) => (usage.lastSeen[row]! > usage.lastSeen[best]! ? row : best));
  return [...found]
    .map(([why, doubt]) => ({ ...doubt, why, row: latest(doubt.rows) }))
    .sort((a, b) => usage.lastSeen[b.row]! - usage.lastSeen[a.row]!)
    .map(({ why, rows, row, losers }) => {
      const { action, object } = usage.deeds[usage.deed[row]!]!;
      const seen = totalOf(
        rows.map((each) => ({ count: usage.count[each]!, lastSeen: usage.lastSeen[each]! })),
      );
      const more = rows.length > 1 ? `, with ${counted(rows.length - 1, 'more row')}` : '';
      const name = usage.principals[usage.principal[row]!];
      return {
        losers,
        text: `${name} may lose ${action} on ${object}${more}, used ${seenText(seen)}. ${why}`,
      };
    });
}
