import type { Engine } from '../../engine/engine';
import { bothBits, countBits, lessBits, type Bits } from '../../engine/evaluate/crowd';
import type { Named } from '../../engine/explain/decision';
import { namedById } from '../../engine/explain/naming';
import { reachOf } from '../../engine/lists/what-can';
import { actionWords } from '../../model/action-words';
import { isPrincipalId, type Id, type Question } from '../../model/entity';
import { compareNames, described } from '../../model/names';
import { pageOf, type Page } from '../../model/page';
import { Refusal } from '../../model/refusal';
import type { Work } from '../../model/work';
import { MAYBE, NO, YES, type Truth } from '../../rules/requirement';
import type { Way } from '../access/way';
import type { CellTest } from '../diff/cells';
import type { EstateMap } from './estate-map';
import { MAP_KINDS, type MapKind } from './kinds';
import type { Node } from './nodes';
import { isChange, type MapLine, type MapView } from './picture';
import type { ByKind } from './parcels';
import { actionsFor, kindOf } from './reach';
import type { BoxFinder } from './where';

/** One of the answers that a line stands for. */
export interface LineAnswer {
  readonly question: Question;
  /** "select table sales.core.orders". */
  readonly label: string;
  /** The guardrail that it breaks. The question is then about the version that was judged. */
  readonly guardrail?: Id;
}

export interface Behind {
  /** Every kind that those in the one box have in the other, with how many of them have it or may. */
  readonly kinds: readonly { readonly kind: MapKind; readonly sure: number; readonly unknown: number }[];
  /** Those who are on the line. */
  readonly people: Page<Named>;
  /** The one of them whose answers are listed. */
  readonly who?: Id;
  /** One for each object. */
  readonly instances: Page<LineAnswer>;
}

export type LineChoice = Pick<MapLine, 'from' | 'to' | 'tone' | 'kind' | 'extent'> & { readonly who?: Id };

const MOST_LISTED = 50;

/** The ways by which one principal reaches a box, those with the wanted answer first. */
function* waysOf(
  map: EstateMap,
  places: BoxFinder,
  box: Node,
  kind: MapKind,
  who: Id,
  wanted: Truth,
): Work<Way[]> {
  const { arrivals } = map.reach;
  const found: (Way & { truth: Truth })[] = [];
  const keeps = (id: Id): boolean => places.boxOf(id) === box;
  if (kind === 'through')
    for (const way of map.reach.waysOut((id) => keeps(id) || undefined).get(true) ?? []) {
      const truth = isPrincipalId(who)
        ? arrivals.logic.truthFor(arrivals.through(way), who)
        : arrivals.recipients(way).get(who);
      found.push({ ...way, truth: truth ?? NO });
      yield;
    }
  else
    for (const reached of reachOf(map.after.stages, {
      principals: [who],
      actions: actionsFor([kind]),
      keeps,
    })) {
      for (const id of reached?.objects ?? [])
        if (reached)
          found.push({ action: reached.action, object: id, on: id, truth: reached.truths[0] ?? NO });
      yield;
    }
  const rank = ({ truth, action }: (typeof found)[number]): number =>
    Number(truth !== wanted) * 2 + Number(action === 'comment');
  return found
    .filter(({ truth }) => truth !== NO && (truth === YES || wanted !== YES))
    .sort((a, b) => rank(a) - rank(b));
}

/** One changed answer for each object. */
function* changesOf(
  map: EstateMap,
  places: BoxFinder,
  box: Node,
  { tone, kind }: LineChoice,
  who: Id,
): Work<Question[]> {
  const found: Question[] = [];
  const seen = new Set<Id>();
  const isWanted = (object: Id): boolean => !seen.has(object) && places.markOf(object) === box;
  const keeps: CellTest = (type, action, objects) => kindOf(type, action) === kind && objects.some(isWanted);
  for (const line of (yield* map.changes())?.lines ?? [])
    if (line.kind === tone && line.principals.includes(who))
      for (const { action, objects, workspace } of line.cells([who], keeps)) {
        for (const object of objects.filter(isWanted))
          if (kindOf(places.entity(object).type, action) === kind && seen.add(object))
            found.push({ who, action, object, workspace });
        yield;
      }
  return found;
}

function firstForEach<Each extends Pick<Question, 'object'>>(all: readonly Each[]): Each[] {
  const seen = new Set<Each['object']>();
  return all.filter(({ object }) => !seen.has(object) && seen.add(object));
}

/** Who is on a line, and the single answers of one of them. */
export function* behindLine(map: EstateMap, view: MapView, line: LineChoice): Work<Behind> {
  const { roster, after, before } = map;
  const { who: nodes, places } = map.boxes(view);
  const { tone, kind, extent } = line;
  const box = places.nodes.find(({ key }) => key === line.to);
  const party = map.parties(nodes, isChange(tone)).find(({ key }) => key === line.from);
  if (!box || (line.from !== undefined && !party)) throw new Refusal('That line is no longer on the map.');
  const byKind: ByKind | undefined =
    tone === 'access'
      ? (yield* map.reachOf(places, [box], view))[0].get(box)
      : (yield* map.marks(places)).byTone.get(tone)?.get(box);
  const theirs = (set: Bits): Bits => (party ? bothBits(party.members, set) : set);
  const tallied = MAP_KINDS.flatMap((each) => {
    const { sure, maybe } = byKind?.get(each) ?? {};
    return sure && maybe ? [{ kind: each, sure: theirs(sure), unknown: theirs(lessBits(maybe, sure)) }] : [];
  });
  const own = tallied.find((each) => each.kind === kind);
  const versionOf = (id: Id): Engine['scenario'] =>
    (after.scenario.find(id) ? after : (before ?? after)).scenario;
  const nameOf = (id: Id): string => versionOf(id).get(id).name;
  const people = (own ? roster.idsIn(extent === 'unknown' ? own.unknown : own.sure) : []).sort((a, b) =>
    compareNames(nameOf(a), nameOf(b)),
  );
  const who = people.find((id) => id === line.who) ?? people[0];
  const instance = (question: Question): LineAnswer => {
    const { action, object } = question;
    const name = typeof object === 'string' ? object : described(versionOf(object), places.entity(object));
    return { question, label: `${actionWords(action)} · ${name}` };
  };
  let instances: Page<LineAnswer> = { items: [], total: 0 };
  if (who !== undefined && tone === 'access') {
    const ways = firstForEach(yield* waysOf(map, places, box, kind, who, extent === 'unknown' ? MAYBE : YES));
    instances = pageOf(ways, MOST_LISTED, (way) => instance(map.reach.arrivals.question(way, who)));
  } else if (who !== undefined && isChange(tone))
    instances = pageOf(yield* changesOf(map, places, box, line, who), MOST_LISTED, instance);
  else if (who !== undefined) {
    const all = (yield* map.breaches(places)).instancesOf(box, tone, kind, who);
    instances = { items: all.slice(0, MOST_LISTED).flatMap((found) => found() ?? []), total: all.length };
  }
  return {
    kinds: tallied
      .map((each) => ({ kind: each.kind, sure: countBits(each.sure), unknown: countBits(each.unknown) }))
      .filter(({ sure, unknown }) => sure + unknown > 0),
    people: pageOf(people, MOST_LISTED, (id) => namedById(versionOf(id), id)),
    who,
    instances,
  };
}
