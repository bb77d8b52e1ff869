import type { Entity } from '../../model/entity';
import { stubMarks } from '../../model/marks';
import { unlessRefused } from '../../model/refusal';
import { printOfBody } from '../../sql/parse/fingerprint';
import { parseLazily } from '../../sql/parse/script';
import { quotePrincipal } from '../../sql/quote';
import type { Builder } from '../build/builder';
import { placeText, type FilePlace } from '../build/report';
import type { JsonObject } from '../json/object';
import { DataWrites } from '../scripts/data-writes';
import { MAY_WRITE } from '../scripts/governing';
import { SqlImporter } from '../scripts/import-sql';
import { replacesGrants } from './grants';
import { JINJA, type Macros } from './macros';
import { isOperation, partsOf, placeOf, rawCodeOf } from './nodes';

/** Code that a manifest leaves out is no better known than Jinja. */
const NOT_KEPT = '{{ not_kept }}';
const RUNS_SQL = /\brun_query\b|\bstatement\s*\(|\.(?:sql|execute)\s*\(/;
/** The words without which code leaves a fact of a relation as it is. */
const WORDS_BY_FACT = {
  grants: /\b(?:grant|revoke|deny)\s[^;]{0,500}?\bon\s[^;]{0,500}?\b(?:to|from)\s/i,
  owner: /\bowner\s+to\s/i,
  tags: /\b(?:un)?set\s+tags?\b/i,
  rowFilter: /\b(?:set|drop)\s+row\s+filter\b/i,
  columns: /\b(?:set|drop)\s+mask\b/i,
  policies: /\b(?:create|replace|drop)\s+policy\b/i,
};

const factsIn = (code: string): string[] =>
  Object.entries(WORDS_BY_FACT).flatMap(([fact, words]) => (words.test(code) ? fact : []));

const isPlain = (sql: string): boolean =>
  !JINJA.test(sql) && [...parseLazily(sql)].every(({ statement }) => statement);

const isAtStart = (operation: JsonObject): boolean => operation.texts('tags').includes('on-run-start');

function hooksOf(node: JsonObject, key: 'pre-hook' | 'post-hook'): string[] {
  if (isOperation(node)) return [rawCodeOf(node) ?? (node.text('raw_code') ? NOT_KEPT : '')];
  const config = node.object('config');
  const header = key === 'pre-hook' ? (config?.texts('sql_header') ?? []) : [];
  return [...(config?.objects(key) ?? []).flatMap((hook) => hook.texts('sql')), ...header];
}

function relationOf(builder: Builder, node: JsonObject): Entity | undefined {
  return unlessRefused(() => builder.securables.find('table', partsOf(builder, node)));
}

/** The SQL that a run sends beside its models. It is kept unrendered, and read if `{{ this }}` is its only Jinja. */
export class Hooks {
  constructor(
    private readonly file: string,
    private readonly macros: Macros,
    private readonly built: readonly JsonObject[],
    private readonly operations: readonly JsonObject[],
  ) {}

  /** What is built afterwards may undo these. */
  *before(builder: Builder): Generator<void, number> {
    for (const node of [...this.operations.filter(isAtStart), ...this.built]) {
      const applied = yield* this.#run(builder, node, 'pre-hook');
      const relation = applied > 0 && !isOperation(node) && replacesGrants(node) && relationOf(builder, node);
      if (relation)
        for (const { to } of relation.grants ?? []) builder.editor.take(relation.id, 'grants', to);
    }
    return 0;
  }

  *after(builder: Builder): Generator<void, number> {
    for (const node of [...this.built, ...this.operations.filter((each) => !isAtStart(each))])
      yield* this.#run(builder, node, 'post-hook');
    for (const node of [...this.built, ...this.operations]) this.#doubtUnread(builder, node);
    return 0;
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
      noteWrites(builder, placeOf(this.file, node), sql);
      const importer = new SqlImporter(builder);
      // One at a time, as a hook's lines are not those of the manifest.
      for (const { from, to } of JINJA.test(sql) ? [] : parseLazily(sql))
        applied += yield* importer.run(sql.slice(from, to), { file: this.file, line: node.line });
    }
    return applied;
  }

  /** A model's code is taken to change its own relation, and that of the whole run any. */
  #doubtUnread(builder: Builder, node: JsonObject): void {
    const hooks = (['pre-hook', 'post-hook'] as const).flatMap((key) => this.#sqlOf(builder, node, key));
    const hasJinja = hooks.some((sql) => JINJA.test(sql));
    const code = this.macros.codeOf([node]);
    const runsOwn = !isOperation(node) && RUNS_SQL.test(code) && factsIn(code).length > 0;
    const facts = factsIn(
      [...hooks.filter((sql) => !isPlain(sql)), hasJinja || runsOwn ? code : ''].join(';'),
    );
    builder.at = { file: this.file, line: node.line };
    if (hasJinja) builder.skip('A hook here holds Jinja, which is not rendered. It may change access.');
    else if (runsOwn)
      builder.skip(
        `The model ${node.text('name')} runs SQL of its own, which is not read. It may change access.`,
      );
    if (hasJinja && !isOperation(node)) facts.push('grants');
    for (const each of facts.length === 0 ? [] : isOperation(node) ? this.built : [node]) {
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
      onlyAdds: false,
    });
}
