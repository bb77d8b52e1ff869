import { orRefusal } from '../../model/refusal';
import { parseLazily } from '../../sql/parse/script';
import type { Statement } from '../../sql/parse/syntax';
import { isGoverning, type Governing } from '../../sql/run/execute';
import type { Builder } from '../build/builder';
import type { FilePlace } from '../build/report';
import { grantsKey } from '../facts/grants';
import type { CodeEffect } from '../python/machine';
import { COMPUTED, HOLES } from '../python/values';
import type { DataUse } from './data-use';
import type { DataWrites } from './data-writes';
import { GOVERNING } from './governing';
import type { SqlImporter } from './import-sql';
import { hasMark, MARKS } from './marks';
import { askComputed, askPlaceholder, isSecretName, type PlaceholderFiller } from './placeholders';
import { fieldsAtStake, fieldsNamedIn, marksOf } from './unread-changes';

const NOT_KNOWN = 'Part of this statement is known only when the code runs, so it is not applied.';

/** Reads the SQL that code runs. What is in doubt is not applied, and leaves what it would touch unknown. */
export class EmbeddedSql {
  read = 0;
  #labels: string[] = [];

  constructor(
    private readonly builder: Builder,
    private readonly importer: SqlImporter,
    private readonly use: DataUse,
    private readonly writes: DataWrites,
    private readonly filler: PlaceholderFiller,
  ) {}

  *run({ text, place, doubt, isCell }: CodeEffect & { is: 'sql' }): Generator<void> {
    const { builder } = this;
    this.#labels = [];
    const marked = text.replace(HOLES, (_, label: string) => {
      const answer = label && builder.report.answer(`set:${label.replace(COMPUTED, '')}`);
      if (answer && GOVERNING.test(text)) askPlaceholder(builder, label.replace(COMPUTED, ''), undefined);
      return answer || `qhole${this.#labels.push(label) - 1}q`;
    });
    const sql = this.filler.filled(marked, doubt !== undefined);
    for (const parsed of parseLazily(sql)) {
      const at = isCell ? { ...place, line: (place.line ?? 1) + parsed.line - 1 } : place;
      builder.at = at;
      const source = sql.slice(parsed.from, parsed.to);
      const { statement } = parsed;
      this.importer.noteCall(statement, source);
      const isCertain = doubt === undefined && !hasMark(source);
      if (!isCertain || !statement) this.#noteWrites(statement, source);
      if (statement && !isGoverning(statement) && !isCertain) this.use.doubted(statement);
      else if (isCertain && (statement || GOVERNING.test(source) || !/[${]/.test(source)))
        yield* this.#apply(source, at);
      else if (statement && doubt === undefined && this.#isWhole(statement)) yield* this.#apply(source, at);
      else if (statement && doubt === undefined && this.#canStandIn(statement, source)) {
        builder.skip('A name here has no value, so its own name stands in for it.');
        yield* this.#apply(
          source.replace(MARKS, (_, at: string) =>
            askPlaceholder(builder, this.#labels[Number(at)] ?? '', undefined),
          ),
          at,
        );
      } else this.#passOver(statement, source, doubt);
    }
  }

  #noteWrites(statement: Statement | undefined, source: string): void {
    const named = this.writes.withStandIns(source, MARKS, (at) => this.#labels[Number(at)] ?? '');
    const [again] = named === source ? [{ statement }] : parseLazily(named);
    this.writes.statement(again?.statement, named, true);
  }

  *#apply(source: string, at: FilePlace): Generator<void> {
    this.read += yield* this.importer.run(source, at);
  }

  /** Whether its holes are only in comments and options. In a query, one could name another table. */
  #isWhole(statement: Statement): boolean {
    const isView =
      statement.is === 'create' && statement.definition.body && statement.target.kind !== 'table';
    return !hasMark(statement) && !isView;
  }

  /** A widget with no value may name an object, but never who gets access. */
  #canStandIn(statement: Statement, source: string): boolean {
    const labels = [...source.matchAll(MARKS)].map(([, at]) => this.#labels[Number(at)] ?? '');
    const isInput = (label: string): boolean =>
      label !== '' && !label.startsWith(COMPUTED) && !isSecretName(label);
    if (!labels.every(isInput) || statement.is === 'createPolicy') return false;
    if (statement.is === 'alter') return !hasMark(statement.change) || statement.change.what !== 'owner';
    return !('principals' in statement) || !hasMark([statement.principals, statement.privileges]);
  }

  #passOver(statement: Statement | undefined, source: string, doubt: string | undefined): void {
    const { builder, importer } = this;
    this.use.isWhole = false;
    if (
      !statement &&
      !GOVERNING.test(source) &&
      fieldsAtStake(source).length === 0 &&
      !/^(?:qhole|GRANT|REVOKE|USE|CREATE|ALTER|DROP)/i.test(source)
    )
      return;
    for (const [, at] of source.matchAll(MARKS)) {
      const name = this.#labels[Number(at)]?.replace(COMPUTED, '');
      if (name && (!statement || hasMark(statement))) askComputed(builder, name);
    }
    builder.skip(doubt === undefined ? NOT_KNOWN : `${doubt}, so this statement is not applied.`);
    if (!statement) importer.doubtUnread(source);
    if (!statement || statement.is === 'createPolicy') importer.doubtPolicies(source, hasMark);
    if (statement?.is === 'use') {
      importer.context.namespace.schema = '';
      if (statement.target.kind === 'catalog' || statement.target.name.parts.length > 1)
        importer.context.namespace.catalog = '';
    } else if (!statement || !isGoverning(statement) || hasMark(statement.target)) {
      if (!statement || 'principals' in statement) importer.doubt(['grants']);
      if (statement?.is !== 'createPolicy') importer.doubt(fieldsNamedIn(source));
    } else orRefusal(() => this.#doubtTarget(statement));
  }

  #doubtTarget(statement: Governing): void {
    const { builder, importer } = this;
    const { context } = importer;
    if ('principals' in statement) {
      const object = context.object(statement.target);
      return builder.doubt(object.id, grantsKey(object));
    }
    const object = context.find(context.qualify(statement.target));
    if (!object) return;
    if (statement.is === 'dropPolicy') return builder.doubt(object.id, 'policies');
    for (const key of marksOf(object, fieldsChangedBy(statement))) builder.doubt(object.id, key);
  }
}

function fieldsChangedBy(statement: Governing): string[] {
  if (statement.is === 'alter') {
    const { change } = statement;
    if (change.what === 'tags' && change.column !== undefined) return ['columns'];
    return [FIELDS_ALTERED[change.what] ?? []].flat();
  }
  if (statement.is !== 'create' || statement.existing !== 'replace') return [];
  const { rowFilter, columns } = statement.definition;
  return [
    'reads',
    'exempts',
    ...(rowFilter ? ['rowFilter'] : []),
    ...(columns?.some(({ mask }) => mask) ? ['columns'] : []),
  ];
}

const FIELDS_ALTERED: Readonly<Record<string, string>> = {
  owner: 'owner',
  tags: 'tags',
  rowFilter: 'rowFilter',
  mask: 'columns',
  addColumns: 'columns',
  dropColumns: 'columns',
  query: 'reads',
  addAsset: 'assets',
  removeAsset: 'assets',
};
