import type { RoleLevel } from '../../analysis/design/levels';
import { heldAbove, roleCells, type MatrixMemory, type RoleCell } from '../../analysis/design/matrix';
import { setLevel } from '../../analysis/design/set-level';
import { unseenWritersText } from '../../analysis/design/unseen-writers';
import { describeEdits } from '../../analysis/edits/sentences';
import type { Named } from '../../engine/explain/decision';
import { named } from '../../engine/explain/naming';
import type { Id } from '../../model/entity';
import { cached } from '../../model/maps';
import { matcher } from '../../model/matcher';
import { described, fullName, principalName } from '../../model/names';
import { pageOf, type Page } from '../../model/page';
import { placeOf } from '../../analysis/access/table';
import type { OpenQuestion } from '../../analysis/open-question';
import type { Work } from '../../model/work';
import type { ChangeResult, Session } from '../session';

export interface MatrixView {
  people: string;
  search: string;
  first: number;
  rows: number;
  columns: number;
  /** The catalogs that were opened or closed by hand. */
  flipped: readonly Id[];
}

export interface RoleColumn extends Named {
  /** The last part of its name. */
  short: string;
  /** For a catalog with schemas. */
  isOpen?: boolean;
  place: OpenQuestion;
}

export interface RoleMatrix {
  rows: Page<Named & { written: string }>;
  columns: Page<RoleColumn>;
  cells: RoleCell[][];
}

/** With more schemas than this, catalogs start closed. */
const MOST_SCHEMAS_OPEN = 40;

const MEMORIES = new WeakMap<object, MatrixMemory>();

export function* matrix(session: Session, view: MatrixView): Work<RoleMatrix> {
  const { engine, scenario } = session;
  const [isWho, isObject] = [matcher(view.people), matcher(view.search)];
  const principals = scenario.ofType('group', 'servicePrincipal').filter(({ name }) => isWho(() => name));
  const startsOpen = view.search.trim() !== '' || scenario.idsOf('schema').length <= MOST_SCHEMAS_OPEN;
  const containers = scenario.ofType('catalog').flatMap((catalog) => {
    const schemas = scenario
      .children(catalog.id, 'schema')
      .filter((schema) => isObject(() => fullName(scenario, schema)));
    if (schemas.length === 0) return isObject(() => catalog.name) ? [{ entity: catalog }] : [];
    const isOpen = startsOpen !== view.flipped.includes(catalog.id);
    return [{ entity: catalog, isOpen }, ...(isOpen ? schemas.map((entity) => ({ entity })) : [])];
  });
  const rows = principals.slice(view.first, view.first + view.rows);
  const columns = containers.slice(0, view.columns).map(({ entity }) => entity);
  return {
    rows: {
      items: rows.map((each) => ({ ...named(scenario, each), written: principalName(scenario, each) })),
      total: principals.length,
    },
    columns: pageOf(containers, view.columns, ({ entity, ...rest }) => ({
      ...named(scenario, entity),
      ...rest,
      short: entity.name,
      place: placeOf(scenario, entity.id),
    })),
    cells: yield* roleCells(
      engine,
      rows,
      columns,
      cached(MEMORIES, session.numbering, () => ({})),
    ),
  };
}

export interface CellChange {
  result: ChangeResult;
  changes: string[];
  /** The routes that keep the cell higher. */
  still?: string;
  /** What else it may have stopped. */
  doubt?: string;
}

export function* setCell(session: Session, who: Id, target: Id, level: RoleLevel): Work<CellChange> {
  const { engine, scenario } = session;
  const edits = yield* setLevel(engine, who, target, level);
  const label = `Set ${scenario.get(who).name} to ${level} on ${described(scenario, scenario.get(target))}`;
  return {
    result: edits.length > 0 ? session.change(label, edits) : { ok: true },
    changes: describeEdits(scenario, edits),
    still: heldAbove(session.engine, who, target, level),
    doubt: unseenWritersText(engine, who, target, edits),
  };
}
