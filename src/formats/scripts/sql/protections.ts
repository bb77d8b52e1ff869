import type { FunctionArgument } from '../../../model/carried';
import { conditionText, parseCondition } from '../../../model/condition';
import type { Entity, Id } from '../../../model/entity';
import { goneFrom } from '../../../model/gone';
import { nameSql, objectSql } from '../../../sql/naming';
import { quoteConstant, quoteIdentifier, quoteString } from '../../../sql/quote';
import type { Scenario } from '../../../model/scenario';
import { aliasedMatches, isWholePolicy, leavesOrphan, policyInPlaceOf } from '../bodies';
import { changedKeys, differ, keepsNaming } from '../change';
import { policyEffect } from '../effects';
import { DOUBTS, type Doubt } from '../script';
import { alteredSql, describeSql, directive, type SqlSheet } from './sheet';

const argumentsSql = (using: readonly FunctionArgument[] = []): string =>
  `(${using.map(({ column, constant = '' }) => (column === undefined ? quoteConstant(constant) : quoteIdentifier(column))).join(', ')})`;

const usingSql = ({ using }: Entity): string =>
  using?.length ? ` USING COLUMNS ${argumentsSql(using)}` : '';

/** A table's row filter, or a column's mask. */
export function writeProtection(sheet: SqlSheet, was: Entity, is: Entity): void {
  const { change } = sheet;
  const key = is.type === 'column' ? 'mask' : 'rowFilter';
  const [old, now] = [was[key], is[key]];
  if (keepsNaming(change, was, is, key)) return;
  const [wasOrphan, isOrphan] = [was, is].map((each) => goneFrom(each, key).length > 0);
  if (isOrphan) return wasOrphan ? undefined : sheet.remarks.omitGone(is);
  if (!wasOrphan && old === now && (now === undefined || !differ(was.using ?? [], is.using ?? []))) return;
  const table = key === 'mask' ? change.after.get(is.parent) : is;
  const phase = now === undefined ? 'release' : old === undefined && !wasOrphan ? 'protect' : 'alter';
  const alter = `ALTER ${alteredSql(sheet.at(phase), table)}${key === 'mask' ? ` ALTER COLUMN ${quoteIdentifier(is.name)}` : ''}`;
  const lookUp = describeSql(change.after, table);
  const what = key === 'mask' ? 'mask' : 'row filter';
  const [first, last] = change.undoing ? [is, was] : [was, is];
  const isCreated = !change.undoing && !change.before.find(key === 'mask' ? is.parent : is.id);
  const hides = first[key] === undefined && !isCreated && !change.knew(is.id, key);
  const lacksArguments =
    change.purpose === 'export'
      ? !change.knowsArguments(last)
      : first[key] !== undefined && !change.knowsArguments(first);
  const why = lacksArguments
    ? `The columns that its ${what} is passed are not known.`
    : hides && `It may have had a ${what} that is not known.`;

  if (now === undefined)
    return sheet.addUnless(why ? { why, lookUp } : false, phase, is, [
      `${alter} DROP ${what.toUpperCase()};`,
    ]);
  const call = `${nameSql(change.after, now)}${key === 'mask' ? usingSql(is) : ` ON ${argumentsSql(is.using)}`}`;
  const set = `${alter} SET ${what.toUpperCase()} ${call};`;
  if (why) sheet.holdProtection(is, { why, lookUp }, lacksArguments ? [] : [set]);
  else sheet.add(phase, is, set);
  if (why && change.purpose === 'export') sheet.add(phase, is, directive(set));
  else if (!why && key === 'rowFilter' && !is.using)
    sheet.remarks.omit('The columns to pass to the row filter of', is);
}

function policySql(sheet: SqlSheet, scenario: Scenario, policy: Entity, replaces: boolean): string {
  const { kind, to = [], except = [], when, comment } = policy;
  const principals = (ids: readonly Id[]): string => ids.map(sheet.principal).join(', ');
  const condition = (text: string): string => conditionText(parseCondition(text));
  const matches = aliasedMatches(policy);
  const named = matches.map(
    (match) =>
      condition(match.condition) + (match.alias === undefined ? '' : ` AS ${quoteIdentifier(match.alias)}`),
  );
  const effect = kind === 'rowFilter' ? 'ROW FILTER' : 'COLUMN MASK';
  const lines = [
    `CREATE ${replaces ? 'OR REPLACE ' : ''}POLICY ${policyName(scenario, policy)}`,
    comment !== undefined && `COMMENT ${quoteString(comment)}`,
    policy.function !== undefined && `${effect} ${nameSql(scenario, policy.function)}`,
    `TO ${principals(to)}${except.length > 0 ? ` EXCEPT ${principals(except)}` : ''}`,
    kind === 'deny' && 'DENY MANAGE ACCESS CONTROL',
    kind === 'grant'
      ? `GRANT ${policy.privileges?.join(', ')} FOR MODELS`
      : `FOR ${(policy.for ?? 'table').toUpperCase()}S`,
    when !== undefined && `WHEN ${condition(when)}`,
    named.length > 0 && `MATCH COLUMNS ${named.join(', ')}`,
    kind === 'columnMask' && `ON COLUMN ${quoteIdentifier(matches[0]?.alias ?? '')}`,
    kind !== 'grant' && kind !== 'deny' && usingSql(policy).trim(),
  ];
  return `${lines.filter(Boolean).join('\n  ')};`;
}

const policyName = (scenario: Scenario, { name, parent }: Entity): string =>
  `${quoteIdentifier(name)} ON ${objectSql(scenario, scenario.get(parent))}`;

/** One that takes the name of another is written over it, so that the data is never without either. */
export function writePolicy(sheet: SqlSheet, was: Entity | undefined, is: Entity | undefined): void {
  const { change } = sheet;
  if (leavesOrphan(change, sheet.remarks, was, is)) return;
  if (is) writeInPlace(sheet, policyInPlaceOf(change.before, is), is);
  if (was && change.after.find(was.parent) && !policyInPlaceOf(change.after, was))
    writeInPlace(sheet, was, undefined);
}

function writeInPlace(sheet: SqlSheet, old: Entity | undefined, now: Entity | undefined): void {
  const { change } = sheet;
  const policy = (now ?? old) as Entity;
  if (old && old.name === now?.name && changedKeys(change, old, now).length === 0) return;
  const lookUp = `DESCRIBE POLICY ${policyName(change.after, policy)};`;
  // One that names nobody does not exist in Databricks, unless that is only because it is not known whom it names.
  const [was, is] = [old, now].map((each) =>
    each && (isWholePolicy(each) || each.unknown?.length) ? each : undefined,
  );
  if (now && !is && !was) sheet.remarks.omit('Creating', now);
  const phase = policyEffect(change, was, is);
  const scenario = sheet.at(phase);
  const remove = (doubt: Doubt | false): void =>
    sheet.addUnless(doubt, phase, old ?? policy, was ? [`DROP POLICY ${policyName(scenario, was)};`] : []);

  if ([was, is].some((each) => each && !change.knowsPolicy(each))) {
    const doubt = { why: DOUBTS.policy, lookUp };
    if (!is) return remove(doubt);
    sheet.holdProtection(policy, doubt);
    if (change.purpose === 'export' && isWholePolicy(is))
      sheet.add(phase, is, directive(policySql(sheet, scenario, is, true)));
    return;
  }
  if (!is) return remove(change.mayHaveExisted(policy.id) && { why: DOUBTS.existedBefore, lookUp });
  if (was) sheet.remarks.touch(was);
  // Without OR REPLACE it fails on a policy of that name that the scenario does not know.
  sheet.add(phase, is, policySql(sheet, scenario, is, change.purpose === 'export' || !!was));
}
