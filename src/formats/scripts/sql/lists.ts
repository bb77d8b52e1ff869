import type { PartitionValue, SharedAs } from '../../../model/carried';
import type { Entity, EntityType } from '../../../model/entity';
import { groupBy } from '../../../model/maps';
import { spelledOut } from '../../../model/privileges';
import type { Scenario } from '../../../model/scenario';
import { nameSql, objectSql } from '../../../sql/naming';
import { quoteIdentifier, quoteName, quotePrincipal, quoteString } from '../../../sql/quote';
import {
  assetDeltas,
  entryDeltas,
  listDeltas,
  otherRightsOf,
  sweeps,
  sweepsUnknown,
  sweptButKept,
  tagDeltas,
  type Delta,
  type TagDelta,
} from '../deltas';
import { tagPhase } from '../effects';
import { isControl } from '../revoke-order';
import { DOUBTS } from '../script';
import { alteredSql, type SheetPhase, type SqlSheet } from './sheet';

/** The grammar takes ALL PRIVILEGES or a list, never both. */
const privilegeLists = (rights: readonly string[]): string[] =>
  [rights.filter((right) => right === 'ALL PRIVILEGES'), rights.filter((right) => right !== 'ALL PRIVILEGES')]
    .map((list) => list.join(', '))
    .filter(Boolean);

export function writeGrants(sheet: SqlSheet, delta: Delta): void {
  const { change, is } = delta;
  const { revokePhase } = sheet;
  for (const entry of entryDeltas(delta)) {
    const principal = sheet.principal(entry.to.id);
    const write = (verb: 'GRANT' | 'REVOKE', phase: SheetPhase, rights: readonly string[]): string[] =>
      privilegeLists(rights).map(
        (list) =>
          `${verb} ${list} ON ${objectSql(sheet.at(phase), is)} ${verb === 'GRANT' ? 'TO' : 'FROM'} ${principal};`,
      );
    sheet.addUnless(false, 'grant', is, write('GRANT', 'grant', entry.added));
    if (entry.removed.length === 0) continue;
    const why = change.mayPredate(is.id, 'grants')
      ? DOUBTS.heldBefore
      : sweepsUnknown(delta, entry) && DOUBTS.sweeps;
    // What is left for later will also sweep what this script grants.
    const again = [...sweptButKept(entry), ...(why && sweeps(entry) ? entry.added : [])];
    const last = why ? [] : entry.removed.filter(isControl);
    const first = entry.removed.filter((right) => !last.includes(right));
    sheet.revokeUnless(
      why && { why, lookUp: `SHOW GRANTS ${principal} ON ${objectSql(sheet.at(revokePhase), is)};` },
      revokePhase,
      is,
      [...write('REVOKE', revokePhase, first), ...write('GRANT', revokePhase, again)],
    );
    sheet.addUnless(false, 'resign', is, write('REVOKE', 'resign', last));
  }
}

/** Each has a statement of its own, as Databricks may refuse one that Grantlab does not know. */
export function writeOtherRights(sheet: SqlSheet, { change, was, is }: Delta): void {
  const object = objectSql(change.home(is.id), is);
  const lacking = (from: Entity, other: Entity): NonNullable<Entity['otherRights']> =>
    (from.otherRights ?? []).filter(({ to, right }) => !otherRightsOf(other, to).includes(right));
  for (const { to, right } of lacking(is, was))
    sheet.add(
      'grant',
      is,
      `GRANT ${spelledOut(right.replaceAll('-', ' '))} ON ${object} TO ${sheet.principal(to)};`,
    );
  if (lacking(was, is).length > 0)
    sheet.remarks.omit('Revoking privileges that Grantlab does not interpret on', is);
}

const ALTERED_TAGS: readonly EntityType[] = [
  'catalog',
  'schema',
  'table',
  'view',
  'materializedView',
  'metricView',
  'volume',
  'column',
];

export function writeTags(sheet: SqlSheet, delta: Delta): void {
  const { change, is } = delta;
  for (const [phase, deltas] of groupBy(tagDeltas(delta), (each) => tagPhase(change, is.id, each)))
    writeTagsIn(sheet, phase, is, deltas);
}

function writeTagsIn(sheet: SqlSheet, phase: SheetPhase, is: Entity, deltas: readonly TagDelta[]): void {
  const scenario = sheet.at(phase);
  const holder = is.type === 'column' ? scenario.get(is.parent) : is;
  const column = holder === is ? '' : ` ALTER COLUMN ${quoteIdentifier(is.name)}`;
  const alter = `ALTER ${alteredSql(scenario, holder)}${column}`;
  const set = deltas.flatMap(({ tag, value }) =>
    value === undefined ? [] : `${quoteString(tag)} = ${quoteString(value)}`,
  );
  const unset = deltas.flatMap(({ tag, value }) => (value === undefined ? quoteString(tag) : []));
  let sets = set.length > 0 ? [`${alter} SET TAGS (${set.join(', ')});`] : [];
  let unsets = unset.length > 0 ? [`${alter} UNSET TAGS (${unset.join(', ')});`] : [];
  if (is.type === 'function') {
    // This form refuses a key that is already set.
    const on = (tag: string): string => `TAG ON FUNCTION ${nameSql(scenario, is.id)} ${quotePrincipal(tag)}`;
    sets = deltas.flatMap(({ tag, old, value }) =>
      value === undefined
        ? []
        : [
            ...(old === undefined ? [] : [`UNSET ${on(tag)};`]),
            `SET ${on(tag)}${value && ` = ${quotePrincipal(value)}`};`,
          ],
    );
    unsets = deltas.flatMap(({ tag, value }) => (value === undefined ? `UNSET ${on(tag)};` : []));
  } else if (!ALTERED_TAGS.includes(is.type)) {
    for (const statement of [...sets, ...unsets]) sheet.addForGrantlab(phase, is, '“Tags” of', statement);
    return;
  }
  sheet.addUnless(false, phase, is, sets);
  const view = `${is.type === 'column' || !/view/i.test(is.type) ? is.type : 'table'}_tags`;
  const lookUp =
    is.type === 'function'
      ? undefined
      : `SELECT * FROM system.information_schema.${view} WHERE tag_name IN (${unset.join(', ')});`;
  sheet.addUnless(
    sheet.change.mayPredate(is.id, 'tags') && { why: DOUBTS.earlierValue, lookUp },
    phase,
    is,
    unsets,
  );
}

export function writeRecipients(sheet: SqlSheet, delta: Delta): void {
  const { change, is } = delta;
  for (const { item, added } of listDeltas(delta)) {
    const scenario = sheet.at(added ? 'grant' : 'shut');
    const [object, recipient] = [objectSql(scenario, is), `RECIPIENT ${nameSql(scenario, item.id)}`];
    if (added) sheet.add('grant', is, `GRANT SELECT ON ${object} TO ${recipient};`);
    else
      sheet.revokeUnless(
        change.mayPredate(is.id, 'recipients') && {
          why: DOUBTS.heldBefore,
          lookUp: `SHOW GRANTS ON ${object};`,
        },
        'shut',
        is,
        [`REVOKE SELECT ON ${object} FROM ${recipient};`],
      );
  }
}

const assetSql = (scenario: Scenario, { id }: Entity): string => {
  const asset = scenario.get(id);
  return asset.type === 'model' ? `MODEL ${nameSql(scenario, id)}` : objectSql(scenario, asset);
};

function partitionSql({ column, like, value, recipientProperty }: PartitionValue): string {
  const given = value === undefined ? 'NULL' : quoteString(value);
  const right =
    recipientProperty === undefined ? given : `CURRENT_RECIPIENT().${quoteName(recipientProperty)}`;
  return `${quoteIdentifier(column)} ${like ? 'LIKE' : '='} ${right}`;
}

function offerSql(
  asset: Entity,
  { comment, partitions, alias, history, changeFeed, startVersion }: SharedAs,
): string {
  const feed = `WITH CHANGE DATA FEED${startVersion === undefined ? '' : ` START VERSION ${startVersion}`}`;
  const past = history
    ? 'WITH HISTORY'
    : changeFeed
      ? feed
      : history === false && !asset.streaming && 'WITHOUT HISTORY';
  const lists = partitions?.map(({ values }) => `(${values.map(partitionSql).join(', ')})`) ?? [];
  return [
    comment !== undefined && `COMMENT ${quoteString(comment)}`,
    lists.length > 0 && `PARTITION ${lists.join(', ')}`,
    alias !== undefined && asset.type !== 'schema' && `AS ${quoteName(alias)}`,
    asset.type === 'table' && past,
  ]
    .map((clause) => (clause ? ` ${clause}` : ''))
    .join('');
}

export function writeAssets(sheet: SqlSheet, delta: Delta): void {
  const { change, was, is } = delta;
  const [before, after] = [sheet.at('shut'), sheet.at('grant')];
  for (const { asset, old, offer, isKnown } of assetDeltas(delta)) {
    const share = objectSql(change.home(is.id), is);
    const lookUp = `SHOW ALL IN ${share};`;
    const removal = old ? [`ALTER ${objectSql(before, was)} REMOVE ${assetSql(before, asset)};`] : [];
    const addition = offer ? [`ALTER ${share} ADD ${assetSql(after, asset)}${offerSql(asset, offer)};`] : [];
    if (asset.type === 'function' || asset.type === 'procedure') {
      for (const statement of removal) sheet.addForGrantlab('shut', asset, 'Sharing', statement);
      for (const statement of addition) sheet.addForGrantlab('grant', asset, 'Sharing', statement);
    } else if (!isKnown) sheet.hold('grant', asset, { why: DOUBTS.offer, lookUp }, offer ? [] : removal);
    else if (offer?.history && offer.startVersion !== undefined)
      sheet.hold('grant', asset, {
        why: `SQL would share its history from before version ${offer.startVersion}. Use the CLI.`,
      });
    else {
      const doubt = !offer && change.mayPredate(is.id, 'assets') && { why: DOUBTS.heldBefore, lookUp };
      sheet.revokeUnless(doubt, 'shut', is, removal);
      sheet.addUnless(false, 'grant', is, addition);
    }
  }
}
