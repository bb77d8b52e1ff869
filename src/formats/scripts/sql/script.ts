import { replay, type Edit } from '../../../model/edits';
import { ACCOUNT, isPrincipalId, type Entity, type EntityType, type Id } from '../../../model/entity';
import { ACCOUNT_PRINCIPALS, FIELDS } from '../../../model/fields';
import { isHiveCatalog, isHiveType } from '../../../model/hive';
import { groupBy } from '../../../model/maps';
import { forEachReference } from '../../../model/references';
import { byCreation, type Scenario } from '../../../model/scenario';
import { finished, inSlices, type Work } from '../../../model/work';
import { quoteString } from '../../../sql/quote';
import { Change, changedKeys } from '../change';
import {
  heading,
  paragraphs,
  Remarks,
  SLICE,
  withRollback,
  type Script,
  type ScriptWithRollback,
} from '../script';
import { declarePrincipalSql } from './definitions';
import { namesFor } from './names';
import { directive, SqlSheet, SQL_COMMENTS } from './sheet';
import { StatementWriter } from './statements';

/** The net effect of some edits, and the script that undoes it. */
export const sqlForEdits = (scenario: Scenario, edits: readonly Edit[]): ScriptWithRollback =>
  finished(sqlForChange(scenario, replay(scenario, edits)));

/** As `sqlForEdits`, for two versions that descend from one scenario. */
export const sqlForChange = (before: Scenario, after: Scenario): Work<ScriptWithRollback> =>
  withRollback(Change.between(before, after), SQL_COMMENTS, difference);

/** The metastore, or the workspace's Hive catalog, that holds an entity. */
const homeOf = (scenario: Scenario, entity: Entity): Entity | undefined =>
  scenario.enclosing(entity, isHiveType(entity.type) ? 'hiveCatalog' : 'metastore');

/** What a connection must reach to run the statements for one of those. */
export const placeOf = (scenario: Scenario, home: Entity): Entity =>
  home.type === 'hiveCatalog' ? scenario.get(home.parent) : home;

/** A script builds one metastore or one Hive catalog, since a connection to Databricks reaches no other. */
export function sqlForScenario(scenario: Scenario, metastore: Id): Script {
  const place = placeOf(scenario, scenario.get(metastore));
  const change = Change.building(scenario);
  const remarks = new Remarks(change, SQL_COMMENTS);
  // On Databricks these statements would reach the workspace's Hive metastore.
  const namesakes = scenario.children(metastore, 'catalog').filter(({ name }) => isHiveCatalog(name));
  for (const catalog of namesakes) remarks.omit('All that is in', catalog);
  const own = [scenario.get(metastore), ...scenario.descendants(metastore)].filter(({ id }) =>
    namesakes.every((catalog) => !scenario.isWithin(id, catalog.id)),
  );
  const statements = finished(statementsFor(change, own, remarks));
  if (scenario.account.admins?.length) remarks.omit('Account', 'admins');
  for (const entity of change.entities()) {
    const home = homeOf(scenario, entity);
    if (entity.id === ACCOUNT || (home && home.id !== metastore)) continue;
    if (!home) noteOutsider(change, entity, remarks);
    if (entity.unknown?.length) remarks.omit('Facts marked as not known about', entity);
  }
  const principals = new Set<Id>();
  for (const entity of own) forEachReference(entity, (id) => isPrincipalId(id) && principals.add(id));
  const named = [...principals]
    .map((id) => scenario.get(id))
    .filter(({ implicit, type }) => !implicit && type !== 'localGroup');
  for (const { type, name } of named)
    if (
      type !== 'servicePrincipal' &&
      ACCOUNT_PRINCIPALS.some((other) => other !== type && scenario.child(ACCOUNT, other, name))
    )
      remarks.omit('Which of several principals is meant by', name);
  return remarks.script([
    directive(`CREATE ${place.type.toUpperCase()} IF NOT EXISTS ${quoteString(place.name)};`),
    ...named.sort(byCreation).map(declarePrincipalSql),
    ...statements,
  ]);
}

/** The text to copy or save, with what it leaves out at the top. */
export const scriptText = (script: Script, title = ''): string =>
  paragraphs(
    title && title.split('\n').map(SQL_COMMENTS.sentence).join('\n'),
    heading(script, SQL_COMMENTS),
    script.statements.join('\n'),
  );

function* difference(change: Change): Work<Script> {
  const remarks = new Remarks(change, SQL_COMMENTS);
  const groups = groupBy(change.entities(), (entity) => {
    const home = homeOf(change.home(entity.id), entity);
    // To leave a Hive metastore out of a scenario is not to empty it.
    return home?.type === 'hiveCatalog' && !change.edited.find(home.id) ? undefined : home?.id;
  });
  const isAlone = ({ type }: Entity): boolean =>
    [change.before, change.after].every((scenario) => scenario.idsOf(type).length < 2);
  // Once one place is named, what follows must not seem to be for it.
  let isNamed = false;
  const parts: (string | string[])[] = [];
  for (const [metastore, entities] of groups) {
    if (metastore === undefined) {
      yield* inSlices(entities, SLICE, (entity) => noteOutsider(change, entity, remarks));
      continue;
    }
    const written = yield* statementsFor(change, entities, remarks);
    if (written.length === 0) continue;
    const place = placeOf(change.home(metastore), change.entity(metastore));
    isNamed ||= !isAlone(place);
    parts.push(isNamed ? SQL_COMMENTS.sentence(`In ${place.type} ${place.name}:`) : [], written);
  }
  return remarks.script(parts.flat());
}

/** Principals, workspaces and all that is in them are beyond SQL. */
function noteOutsider(change: Change, entity: Entity, remarks: Remarks): void {
  const [was, is] = [change.before.find(entity.id), change.after.find(entity.id)];
  if ((!entity.implicit || entity.type === 'hiveCatalog') && !(was && is))
    remarks[is ? 'omit' : 'leaveNamed'](is ? 'Creating' : 'Deleting', entity);
  if (!is) return;
  if (was && is.id !== ACCOUNT && (was.name !== is.name || was.parent !== is.parent))
    remarks.leaveRename(entity);
  for (const key of changedKeys(change, was, is))
    if (was || is.implicit || key === 'members' || key === 'acl')
      remarks.omit(`“${FIELDS[key].label}” of`, entity);
}

/** What others are built on comes first. Views and routines are then ordered by what they read. */
const FOUNDATIONS: readonly EntityType[] = [
  'metastore',
  'storageCredential',
  'serviceCredential',
  'externalLocation',
  'connection',
  'provider',
  'catalog',
  'schema',
  'hiveCatalog',
  'hiveSchema',
];

function* statementsFor(change: Change, entities: readonly Entity[], remarks: Remarks): Work<string[]> {
  const rank = ({ type }: Entity): number =>
    FOUNDATIONS.includes(type) ? FOUNDATIONS.indexOf(type) : FOUNDATIONS.length;
  const sheet = new SqlSheet(change, remarks, namesFor(change, entities));
  const writer = new StatementWriter(sheet);
  const ordered = sourcesFirst(entities.toSorted((a, b) => rank(a) - rank(b) || byCreation(a, b)));
  yield* inSlices(ordered, SLICE, ({ id }) => writer.write(change.before.find(id), change.after.find(id)));
  return sheet.statements();
}

function sourcesFirst(entities: readonly Entity[]): Entity[] {
  const waiting = new Map(entities.map((entity) => [entity.id, entity]));
  const ordered: Entity[] = [];
  const stack = entities.map((entity) => ({ entity, opened: false })).reverse();
  for (let top = stack.pop(); top; top = stack.pop()) {
    const { entity, opened } = top;
    if (opened) ordered.push(entity);
    else if (waiting.delete(entity.id)) {
      stack.push({ entity, opened: true });
      for (const ref of [...(entity.reads ?? []), ...(entity.writes ?? [])]) {
        const source = typeof ref === 'number' ? waiting.get(ref) : undefined;
        if (source) stack.push({ entity: source, opened: false });
      }
    }
  }
  return ordered;
}
