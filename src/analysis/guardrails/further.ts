import type { Id, Ref } from '../../model/entity';
import { addTo, cached, groupBy, newMap } from '../../model/maps';
import type { Work } from '../../model/work';
import { NO } from '../../rules/requirement';
import { downstreamOf, upstreamOf } from '../access/flows';
import type { Way } from '../access/way';
import { isKind } from '../access/kinds';
import type { Cell, CellTest } from '../diff/cells';
import type { DiffLine } from '../diff/lines';
import { MOST_UNCERTAIN, type Breach } from './breaches';
import { everyoneAmong } from '../people/everyone-among';
import type { Judgement } from './judge';
import { ListedPeople, type People } from '../people/people';
import { actionsFor, type Target } from './scope';
import { Witnesses } from './witnesses';

/** The breaches of one target, and the parts of them that gained answers add to. */
class Furtherance {
  private readonly byObject = new Map<Ref, Breach[]>();
  /** The objects on which a gain can add to a breach. */
  private readonly entrances: ReadonlySet<Ref>;
  private readonly common = new WeakMap<readonly Id[], Map<People, { readonly people?: People }>>();

  constructor(
    private readonly judgement: Judgement,
    private readonly witnesses: Witnesses,
    private readonly target: Target,
    breaches: readonly Breach[],
  ) {
    for (const breach of breaches) for (const object of breach.objects) addTo(this.byObject, object, breach);
    const ids = [...this.byObject.keys()].filter((each) => typeof each === 'number');
    this.entrances = new Set(
      target.doing === 'read' ? [...ids, ...downstreamOf(judgement.engine.scenario, ids)] : ids,
    );
  }

  readonly bearsOn: CellTest = (type, action, objects) =>
    actionsFor(type, this.target.doing).includes(action) && objects.some((id) => this.entrances.has(id));

  *partsOf(cell: Cell): Generator<Breach | undefined, void> {
    const { engine, scope } = this.judgement;
    const { action, workspace } = cell;
    const { doing, places, unmasked } = this.target;
    if (places && !places.includes(workspace as Id)) return;
    const gained = new Set<Ref>(cell.objects);
    const waysTo = (object: Ref): Way[] =>
      scope.ways(doing, object).filter((way) => way.action === action && gained.has(way.object));
    const touched = new Map<Breach, Ref[]>();
    for (const object of doing === 'read' ? upstreamOf(engine.scenario, cell.objects) : gained)
      for (const breach of this.byObject.get(object) ?? [])
        if (this.among(cell, breach) && waysTo(object).length > 0) addTo(touched, breach, object);
    for (const [breach, objects] of touched) {
      // Narrowed to what is new, so that its cause is not the one that was there before.
      const target = {
        ...this.target,
        doing: isKind(action) || objects.some((each) => !gained.has(each)) ? doing : action,
        places: workspace === undefined ? places : [workspace],
      };
      const [everyone, isCertain] = [this.among(cell, breach), breach.isCertain && cell.kind === 'gained'];
      for (const some of unmasked ? objects.map((each) => [each]) : [objects]) {
        const people = unmasked ? this.inClear(everyone, waysTo(some[0] as Ref)) : everyone;
        yield people && { target, people, objects: some, isCertain };
      }
    }
  }

  /** Those of a cell's people who are in a breach. */
  private among({ principals }: Cell, breach: Breach): People | undefined {
    const known = cached(this.common, principals, newMap<People, { readonly people?: People }>);
    return cached(known, breach.people, (all) => ({
      people: ListedPeople.of(principals.filter((id) => all.has(id))),
    })).people;
  }

  private inClear(people: People | undefined, ways: readonly Way[]): People | undefined {
    const byWay = ways.map((way) => this.witnesses.inClear(this.target, way));
    const isSpared = (who: Id): boolean => byWay.some((truthOf) => truthOf(who) !== NO);
    return ListedPeople.of(people?.ids.filter(isSpared) ?? []);
  }
}

function* partsAmong(
  judgement: Judgement,
  breaches: readonly Breach[],
  gains: readonly DiffLine[],
  most: number,
): Work<Breach[]> {
  const witnesses = new Witnesses(judgement);
  const found: Breach[] = [];
  for (const [target, own] of groupBy(gains.length > 0 ? breaches : [], (each) => each.target)) {
    const breaking = everyoneAmong(own.map(({ people }) => people));
    const furtherance = new Furtherance(judgement, witnesses, target, own);
    const inBreach = new Map<readonly Id[], readonly Id[]>();
    for (const line of gains) {
      const some = cached(inBreach, line.principals, (ids) => ids.filter((id) => breaking.has(id)));
      for (const cell of some.length > 0 ? line.cells(some, furtherance.bearsOn) : []) {
        for (const part of furtherance.partsOf(cell)) {
          if (part && found.push(part) >= most) return found;
          yield;
        }
        yield;
      }
    }
  }
  return found;
}

/**
 * A judgement knows who breaks a `never` on what, and not by which action or where. These are the parts of some breaches
 * whose people gain another action on the same object, or another workspace: someone who could comment on a table can
 * now empty it.
 */
export function* furtherParts(
  judgement: Judgement,
  open: readonly Breach[],
  gains: readonly DiffLine[],
): Work<Breach[]> {
  const sure = yield* partsAmong(
    judgement,
    open.filter(({ isCertain }) => isCertain),
    gains.filter(({ kind }) => kind === 'gained'),
    Infinity,
  );
  return sure.length > 0 ? sure : yield* partsAmong(judgement, open, gains, MOST_UNCERTAIN);
}
