import type { Engine } from '../../engine/engine';
import type { Logic, Verdicts } from '../../engine/evaluate/verdicts';
import type { Entity, Id } from '../../model/entity';
import { cached, groupBy, newMap } from '../../model/maps';
import { isListed, protectionsOf, unlikeColumns, type Protection } from '../../rules/catalog/protections';
import { Gap, MAYBE, NO, YES } from '../../rules/requirement';
import { routeAction } from '../../rules/routes';
import { flowsIn, isLent, type Flow } from './flows';
import type { Way } from './way';
import { Narrowed } from './narrowed';
import type { TagSelection } from './tags';

/** Whom a mask sees. */
type Viewer = Id | 'caller' | 'nobody' | 'stranger';

interface Masking {
  /** Whether the scenario lists every policy that may land on the table, and the columns of each. */
  readonly isComplete: boolean;
  /** The masks on each of the columns. Neighbours that have the same ones count once. */
  readonly masks: readonly (readonly Protection[])[];
}

const NO_FLOWS: readonly Flow[] = [];

const isAlike = (one: Protection, other: Protection | undefined): boolean =>
  one.policy === other?.policy && one.function === other?.function && !one.doubt === !other?.doubt;

function maskingOf({ scenario }: Engine, table: Entity, tags: TagSelection): Masking {
  const columns = unlikeColumns(scenario, table);
  const found = protectionsOf(scenario, table, false, columns);
  const byColumn = groupBy(found.filter(isListed), ({ column }) => column);
  const masks: (readonly Protection[])[] = [];
  for (const { name } of columns.filter(tags.has)) {
    const own = byColumn.get(name) ?? [];
    const last = masks.at(-1);
    if (last?.length !== own.length || !own.every((mask, at) => isAlike(mask, last[at]))) masks.push(own);
  }
  const isPlaced = ({ kind, column, doubt }: Protection): boolean =>
    kind !== 'columnMask' || column !== undefined || doubt?.entity.type !== 'policy';
  return { isComplete: found.every((each) => isListed(each) && isPlaced(each)), masks };
}

/**
 * For whom tagged data arrives unmasked. An object's tagged columns decide where it has any, and otherwise its tag
 * covers all of it. The scenario does not say which columns a carrier selects, so it is taken to hand on all.
 */
export class Clearness {
  private readonly narrowed: Narrowed;
  private readonly maskings = new Map<Entity, Masking>();
  private readonly known = new Map<Viewer, Map<Id, Verdicts>>();

  constructor(
    private readonly engine: Engine,
    private readonly logic: Logic,
    private readonly tags: TagSelection,
  ) {
    this.narrowed = new Narrowed(engine, logic);
  }

  /** Of those who get through this way. Join it to `Arrivals.through` with `logic.and`. */
  through({ object, on, action, from, doubt }: Way): Verdicts {
    if (from && doubt) return MAYBE;
    const entity = this.engine.scenario.get(on);
    if (typeof object === 'string') return this.of(entity, 'nobody');
    const flows = this.flowsTo(on);
    const taken = flows.filter(({ route }) => routeAction(route, entity.type) === action);
    const isWhole = taken.length === 0 || taken.length === flows.length;
    return isWhole ? this.of(entity, 'caller') : this.workedOut(entity, 'caller', taken);
  }

  private of(object: Entity, viewer: Viewer): Verdicts {
    const known = cached(this.known, viewer, newMap<Id, Verdicts>);
    let verdicts = known.get(object.id);
    if (verdicts === undefined)
      known.set(object.id, (verdicts = this.workedOut(object, viewer, this.flowsTo(object.id))));
    return verdicts;
  }

  private flowsTo(carrier: Id): readonly Flow[] {
    return flowsIn(this.engine.scenario).byCarrier.get(carrier) ?? NO_FLOWS;
  }

  private workedOut(object: Entity, viewer: Viewer, flows: readonly Flow[]): Verdicts {
    const { logic, tags } = this;
    if (tags.hasTaggedColumn(object)) return viewer === 'nobody' ? YES : this.anyUnmasked(object, viewer);
    if (tags.own(object)) return viewer !== 'nobody' && tags.columnDoubt(object) ? MAYBE : YES;
    const doubt = tags.how(object) ? tags.ownDoubt(object) : tags.doubt(object);
    let verdicts: Verdicts = doubt ? MAYBE : NO;
    for (const flow of flows) verdicts = logic.or(verdicts, this.along(flow, object, viewer));
    return verdicts;
  }

  private along(flow: Flow, carrier: Entity, viewer: Viewer): Verdicts {
    const { engine, tags } = this;
    const { seenAs } = flow.route;
    const source = engine.scenario.get(flow.source);
    if (flow.byPath || seenAs === 'nobody' || viewer === 'nobody')
      return tags.how(source) ? YES : tags.doubt(source) ? MAYBE : NO;
    const lends = isLent(engine, flow);
    if (!seenAs || lends === false) return this.of(source, viewer);
    const lender = seenAs.identity.of(carrier, engine.stages.root);
    const lent = this.of(source, lender instanceof Gap ? 'stranger' : lender.id);
    return lends === true ? lent : this.logic.either(lent, this.of(source, viewer));
  }

  private anyUnmasked(table: Entity, viewer: Exclude<Viewer, 'nobody'>): Verdicts {
    const { logic } = this;
    const { isComplete, masks } = cached(this.maskings, table, () =>
      maskingOf(this.engine, table, this.tags),
    );
    let clear: Verdicts = this.tags.columnDoubt(table) ? MAYBE : NO;
    for (const onColumn of masks) {
      let masked: Verdicts = isComplete ? NO : MAYBE;
      for (const mask of onColumn) masked = logic.or(masked, this.masked(mask, viewer));
      if ((clear = logic.or(clear, logic.not(masked))) === YES) break;
    }
    return clear;
  }

  private masked(mask: Protection, viewer: Exclude<Viewer, 'nobody'>): Verdicts {
    return viewer === 'stranger' ? MAYBE : this.narrowed.by(mask, viewer === 'caller' ? undefined : viewer);
  }
}
