import type { Entity } from '../../model/entity';
import { stubMarks } from '../../model/marks';
import { unlessRefused } from '../../model/refusal';
import { printOfBody } from '../../sql/parse/fingerprint';
import { parseLazily } from '../../sql/parse/script';
import type { Statement } from '../../sql/parse/syntax';
import { quotePrincipal } from '../../sql/quote';
import { isGoverning } from '../../sql/run/execute';
import type { Builder } from '../build/builder';
import { placeText, type FilePlace } from '../build/report';
import type { JsonObject } from '../json/object';
import { DataWrites } from '../scripts/data-writes';
import { MAY_WRITE } from '../scripts/governing';
import { SqlImporter } from '../scripts/import-sql';
import { fieldsNamedIn } from '../scripts/unread-changes';
import { replacesGrants } from './grants';
import { hooksOf, RUNS_SQL } from './hook-code';
import { JINJA, type Macros } from './macros';
import { isOperation, nameOf, partsOf, placeOf } from './nodes';

const isPlain = (sql: string): boolean =>
  !JINJA.test(sql) && [...parseLazily(sql)].every(({ statement }) => statement);

const isAtStart = (operation: JsonObject): boolean => operation.texts('tags').includes('on-run-start');

const targetOf = (statement: Statement): string | undefined =>
  isGoverning(statement) ? statement.target.name.parts.join('.').toLowerCase() : undefined;

function relationOf(builder: Builder, node: JsonObject): Entity | undefined {
  return unlessRefused(() => builder.securables.find('table', partsOf(builder, node)));
}

/** The SQL that a run sends beside its models. It is kept unrendered, and read if `{{ this }}` is its only Jinja. */
export class Hooks {
  constructor(
    private readonly file: string,
    private readonly macros: Macros,
    /** Whether its models are no longer built, so that only what they did to their own relations is wanted. */
    private readonly isPast: boolean,
  ) {}

  /** What is built afterwards may undo these. */
  *before(builder: Builder, node: JsonObject): Generator<void> {
    if (isOperation(node) && !isAtStart(node)) return;
    const applied = yield* this.#run(builder, node, 'pre-hook');
    const relation = applied > 0 && !isOperation(node) && replacesGrants(node) && relationOf(builder, node);
    if (relation) for (const { to } of relation.grants ?? []) builder.editor.take(relation.id, 'grants', to);
  }

  *after(builder: Builder, node: JsonObject): Generator<void> {
    if (!isOperation(node) || !isAtStart(node)) yield* this.#run(builder, node, 'post-hook');
  }

  #sqlOf(builder: Builder, node: JsonObject, key: 'pre-hook' | 'post-hook'): string[] {
    const name = (all: string): string =>
      unlessRefused(() => partsOf(builder, node).map(quotePrincipal).join('.')) ?? all;
    return hooksOf(node, key).map((hook) =>
      isOperation(node) ? hook : hook.replace(/\{\{-?\s*this\s*-?\}\}/g, name),
    );
  }

  /** Gives the number of statements that said something about access. */
  *#run(builder: Builder, node: JsonObject, key: 'pre-hook' | 'post-hook'): Generator<void, number> {
    let applied = 0;
    for (const sql of this.#sqlOf(builder, node, key)) {
      if (!this.isPast) noteWrites(builder, placeOf(this.file, node), sql);
      const importer = new SqlImporter(builder);
      // One at a time, as a hook's lines are not those of the manifest.
      for (const { statement, from, to } of JINJA.test(sql) ? [] : parseLazily(sql))
        if (!this.isPast || !statement || targetOf(statement) === nameOf(builder, node))
          applied += yield* importer.run(sql.slice(from, to), { file: this.file, line: node.line });
    }
    return applied;
  }

  /** A model's code is taken to change its own relation, and that of the whole run any. */
  doubtUnread(builder: Builder, node: JsonObject, reached: readonly JsonObject[]): void {
    const hooks = (['pre-hook', 'post-hook'] as const).flatMap((key) => this.#sqlOf(builder, node, key));
    const hasJinja = hooks.some((sql) => JINJA.test(sql));
    const code = this.macros.codeOf([node]);
    const runsOwn = !isOperation(node) && RUNS_SQL.test(code) && fieldsNamedIn(code).length > 0;
    const facts = fieldsNamedIn(
      [...hooks.filter((sql) => !isPlain(sql)), hasJinja || runsOwn ? code : ''].join(';'),
    );
    builder.at = { file: this.file, line: node.line };
    if (hasJinja) builder.skip('A hook here holds Jinja, which is not rendered. It may change access.');
    else if (runsOwn)
      builder.skip(
        `The model ${node.text('name')} runs SQL of its own, which is not read. It may change access.`,
      );
    if (hasJinja && !isOperation(node)) facts.push('grants');
    for (const each of facts.length === 0 ? [] : reached) {
      const relation = relationOf(builder, each);
      for (const fact of new Set(facts))
        if (relation && stubMarks(relation.type).includes(fact)) builder.doubt(relation.id, fact);
    }
  }
}

function noteWrites(builder: Builder, place: FilePlace, sql: string): void {
  if (isPlain(sql)) {
    builder.at = place;
    const writes = new DataWrites(builder, {});
    for (const { statement, from, to } of parseLazily(sql)) writes.statement(statement, sql.slice(from, to));
  } else if (MAY_WRITE.test(sql))
    builder.report.unfollowed.writes.push({
      at: placeText(place),
      target: 'tables by a hook',
      print: printOfBody(sql).body,
      sources: [],
      open: 'target',
      cause: 'the hook is not read',
      onlyAdds: false,
    });
}
