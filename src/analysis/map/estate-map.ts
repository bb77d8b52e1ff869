import { Engine } from '../../engine/engine';
import { countBits, eitherBits } from '../../engine/evaluate/crowd';
import { isPrincipalId, type Id } from '../../model/entity';
import { ASKABLE_TYPES } from '../../model/question';
import type { Scenario } from '../../model/scenario';
import { counted } from '../../model/wording';
import type { Work } from '../../model/work';
import { flowsIn } from '../access/flows';
import { unlistedText } from '../access/unlisted';
import { diffInSlices, type Diff } from '../diff/diff';
import { judgeGuardrails, type Judgement } from '../guardrails/judge';
import { withStandIns } from '../stand-ins';
import { Breaches } from './breaches';
import { bindingsOf, carriersOf, loadsIn } from './carriers';
import { calmed, framed, linesInto, type Party } from './lines';
import { Marks } from './marks';
import { boxOf, Folding, type Node } from './nodes';
import { isChange, TONES, type MapLine, type MapView, type Picture } from './picture';
import type { ByKind, Parcels } from './parcels';
import { KindReach } from './reach';
import { Roster } from './roster';
import { BoxFinder, whereNodes } from './where';
import { whoNodes } from './who';

/** With more objects than this left to ask about, a sketch comes first. */
const MOST_ASKED_AT_ONCE = 1500;
const CARRIERS_SKETCHED = 20;
const MOST_BOXES_KEPT = 200;

/** The boxes of one view. */
export interface Boxes {
  readonly folding: Folding;
  readonly who: readonly Node[];
  readonly where: readonly Node[];
  readonly places: BoxFinder;
}

/** The map of one version, or of a draft and what it changes. It keeps what it has worked out, so opening a box is quick. */
export class EstateMap {
  /** These have stand-ins for the members and tables that the design lacks. */
  readonly after: Engine;
  readonly before?: Engine;
  readonly standIns: ReadonlyMap<Id, Id>;
  readonly roster: Roster;
  readonly reach: KindReach;
  readonly scenario: Scenario;
  private readonly reached = new Map<string, ByKind>();
  private loads?: ReturnType<typeof loadsIn>;
  private diff?: Diff;
  /** Each line that is opened asks for those of the picture again. */
  private last?: { readonly view: string; readonly boxes: Boxes };
  private readonly marked = new WeakMap<BoxFinder, Marks>();

  constructor(
    private readonly engine: Engine,
    base?: Engine,
    earlier?: Parcels,
  ) {
    const given = base ? [base, engine] : [engine];
    const { versions, standIns } = withStandIns(...given.map(({ scenario }) => scenario));
    const engines = given.map((each, at) =>
      versions[at] === each.scenario ? each : new Engine(versions[at] as Scenario),
    );
    this.scenario = engine.scenario;
    this.after = engines.at(-1) as Engine;
    this.before = base && engines[0];
    this.standIns = standIns;
    this.roster = new Roster(engines);
    this.reach = new KindReach(this.after, this.roster, earlier);
  }

  boxes(view: MapView): Boxes {
    const text = JSON.stringify(view);
    if (this.last?.view !== text) this.last = { view: text, boxes: this.laidOut(view) };
    return this.last.boxes;
  }

  private laidOut(view: MapView): Boxes {
    const folding = new Folding(this.scenario, view);
    const where = whereNodes(folding);
    const versions = [this.after, this.before].flatMap((each) => each?.scenario ?? []);
    return {
      folding,
      who: whoNodes(folding, this.after, this.roster),
      where,
      places: new BoxFinder(where, versions),
    };
  }

  /** For a change, a box also stands for those who were in it before. */
  parties(nodes: readonly Node[], isChange = false, within?: Party): Party[] {
    const { roster, before, after } = this;
    return nodes.flatMap(({ key, ids, children }) => {
      const now = roster.membersOf(after, ids);
      const members = isChange && before ? eitherBits(now, roster.membersOf(before, ids)) : now;
      const party = { key, members, size: countBits(members), within };
      return [party, ...this.parties(children, isChange, party)];
    });
  }

  *changes(): Work<Diff | undefined> {
    return (this.diff ??= this.before && (yield* diffInSlices(this.before, this.after)));
  }

  *marks(places: BoxFinder): Work<Marks> {
    const known = this.marked.get(places);
    if (known) return known;
    const marks = new Marks(places, this.roster);
    yield* marks.noteChanges((yield* this.changes())?.lines ?? []);
    yield* (yield* this.breaches(places)).noteOn(marks);
    this.marked.set(places, marks);
    return marks;
  }

  judgements(): Work<Judgement[]> {
    return judgeGuardrails(this.engine);
  }

  *breaches(places: BoxFinder): Work<Breaches> {
    const members = [...this.standIns].flatMap(([id, group]) =>
      isPrincipalId(id) ? [[group, id] as const] : [],
    );
    return new Breaches(yield* this.judgements(), places, new Map(members));
  }

  /** Who reaches each of these boxes. Those that are new are asked about together. */
  *reachOf(
    places: BoxFinder,
    nodes: readonly Node[],
    view: MapView,
    maySketch = false,
  ): Work<[Map<Node, ByKind>, isSketch: boolean]> {
    const { reach, reached, after } = this;
    const signatures = new Map(nodes.map((node) => [node, `${view.kinds} ${node.isDeep} ${node.ids}`]));
    const found = new Map(nodes.map((node) => [node, reached.get(signatures.get(node) as string)]));
    const wanted = new Set(nodes.filter((node) => !found.get(node)));
    const placeOf = (id: Id): Node | undefined => {
      const node = places.boxOf(id);
      return node && wanted.has(node) ? node : undefined;
    };
    yield* reach.parcels.takeOver();
    // After a small edit, a sketch would only make most lines vanish for a moment.
    const isRedrawn = reach.parcels.isWarm && reached.size === 0;
    const isSketch = maySketch && !isRedrawn && hasMany(after.scenario, placeOf);
    const fresh =
      wanted.size > 0 ? yield* reach[isSketch ? 'sketch' : 'byPlace'](placeOf, view.kinds) : undefined;
    if (reached.size > MOST_BOXES_KEPT) reached.clear();
    for (const node of wanted) {
      const byKind = fresh?.get(node) ?? new Map();
      found.set(node, byKind);
      if (!isSketch) reached.set(signatures.get(node) as string, byKind);
    }
    return [found as Map<Node, ByKind>, isSketch];
  }

  /** With `maySketch`, a large estate gives its boxes and a first part of its lines, and the caller asks again. */
  *picture(view: MapView, maySketch = false): Work<Picture> {
    const { folding, who, where, places } = this.boxes(view);
    yield;
    const [reached, isSketch] = yield* this.reachOf(places, places.nodes, view, maySketch);
    const parties = this.parties(who);
    const lines: MapLine[] = [];
    for (const [{ key }, byKind] of reached) {
      lines.push(...linesInto(key, 'access', byKind, parties));
      yield;
    }
    const marks = isSketch ? undefined : yield* this.marks(places);
    const changing = this.before ? this.parties(who, true) : [];
    const marked = TONES.flatMap((tone) =>
      places.nodes.flatMap((box) => {
        const byKind = marks?.byTone.get(tone)?.get(box);
        const into = byKind ? linesInto(box.key, tone, byKind, isChange(tone) ? changing : parties) : [];
        const deleted = tone === 'lost' && marks?.deletedFrom(box);
        return deleted ? into.map((line) => ({ ...line, deleted })) : into;
      }),
    );
    return {
      who: who.map(boxOf),
      where: where.map(boxOf),
      carriers: carriersOf(
        folding,
        this.loads ??
          (isSketch ? loadsIn(this.scenario, CARRIERS_SKETCHED) : (this.loads = loadsIn(this.scenario))),
        places,
      ),
      bindings: bindingsOf(this.after, places),
      lines: [...calmed(framed(lines, places.nodes)), ...calmed(marked)],
      isSketch,
      notes: isSketch ? ['This is a sketch: there may be more lines.'] : this.notes(view, marks),
      guardrails: (isSketch ? [] : yield* this.judgements()).flatMap(({ guardrail, status }) =>
        status === 'holds' ? [] : { name: guardrail.name, status },
      ),
    };
  }

  private notes({ kinds }: MapView, marks?: Marks): string[] {
    const { scenario } = this.after;
    const made = new Set([...this.standIns.keys()].map((id) => scenario.find(id)?.type));
    const untraced = kinds.includes('through') ? flowsIn(scenario).untraced.length : 0;
    const unseen = this.diff?.otherChanges.length ?? 0;
    return [
      made.has('user') && 'An empty group stands for someone who is only in it.',
      made.has('table') && 'An empty catalog or schema stands for a new table in it.',
      unlistedText(scenario),
      untraced > 0 && `More may be read through ${counted(untraced, 'object')} whose sources are not known.`,
      !!marks?.hasDeleted && 'Access to what the draft deletes is marked on the box that held it.',
      unseen > 0 &&
        `The draft has ${counted(unseen, 'other difference')}, such as a mask, that no line can show.`,
    ].filter((note) => note !== false);
  }
}

function hasMany(scenario: Scenario, placeOf: (id: Id) => Node | undefined): boolean {
  let count = 0;
  return ASKABLE_TYPES.some((type) =>
    scenario.idsOf(type).some((id) => placeOf(id) && ++count > MOST_ASKED_AT_ONCE),
  );
}
