import { unlessRefused } from '../../model/refusal';
import { fingerprintOf, fingerprintOfText } from '../../sql/parse/fingerprint';
import { splitName } from '../../sql/parse/names';
import type { QueryAccess, QueryBody, Statement } from '../../sql/parse/syntax';
import { keywords, tokenize } from '../../sql/parse/tokens';
import type { Namespace } from '../../sql/run/context';
import type { Builder } from '../build/builder';
import type { CodeWrite } from '../build/code-writes';
import { placeText } from '../build/report';
import { fingerprintOfCode } from '../python/fingerprint';
import type { CodeEffect } from '../python/machine';
import { hole, HOLES, isWholeText } from '../python/values';
import type { ScriptRun } from './effects';
import { MAY_WRITE } from './governing';
import { hasMark } from './marks';

/** Statements that are known to leave every row as it is, whatever they name. */
const CHANGES_NO_ROW = keywords('OPTIMIZE VACUUM ANALYZE MSCK REPAIR REFRESH EXPLAIN LIST CACHE');
const ONLY_ADDS = keywords('CREATE REPLACE INSERT COPY');
const READS: readonly QueryAccess['action'][] = ['select', 'execute', 'read', 'read-files', 'remote-query'];
const NAMES_A_VALUE =
  /^(?:DECLARE(?: OR REPLACE)?(?: VAR(?:IABLE)?)?|SET VAR(?:IABLE)?|CACHE(?: LAZY)? TABLE) (?:\( )?(\S+)/;
const FILE_NAME = /(?<![\w.-])[\w.-]+\.[a-z]{3,4}(?=["'])/g;
/** What a notebook calls the result of its last SQL cell. */
const LAST_RESULT = '_sqldf';
/** A path may hold a key, so none is quoted. */
const [A_PATH, A_TABLE, A_BUS] = ['a path', 'a table', 'a message bus'];

/** Stands for a name that only running the code would show, which any statement may mean. */
const ANY_NAME = hole();
const nameOrAny = (name: string): string => (isWholeText(name) ? name : ANY_NAME);

const wordsIn = (text: string): string[] => [...new Set(text.toLowerCase().match(/[\p{L}\p{N}_]+/gu))];

/** The result of a query or of code. */
interface ResultRows extends Pick<CodeWrite, 'print' | 'sources' | 'files'> {
  /** Whether it may have other sources. */
  readonly isOpen: boolean;
}

const together = (all: readonly ResultRows[]): ResultRows => ({
  print: fingerprintOfText(all.map(({ print }) => print)),
  sources: [...new Set(all.flatMap(({ sources }) => sources))],
  files: [...new Set(all.flatMap(({ files = [] }) => files))],
  isOpen: all.some(({ isOpen }) => isOpen),
});

/** A table or path that is read or written. */
interface End {
  readonly target: string;
  /** Whether only running the code would name it. */
  readonly isOpen: boolean;
}

type Destination = End & Pick<CodeWrite, 'at' | 'onlyAdds' | 'cause'>;

/** Outside quotes, what code puts into a query could be a subquery. */
const hasBareMark = (source: string): boolean =>
  tokenize(source).some(({ kind, text }) => kind !== 'string' && hasMark(text));

/** Finds the writes in one run of a script. */
export class DataWrites {
  /** Temporary views and variables, each of which is part of whatever names it. */
  readonly #named = new Map<string, ResultRows>();
  /** The print of the last write to each target, as their order matters. */
  readonly #last = new Map<string, string>();
  /** What any DataFrame may hold. */
  readonly #framed = { sources: new Set<string>(), isOpen: false };
  /** Where DataFrames go. */
  readonly #stores: Destination[] = [];
  #code?: ResultRows & { readonly words: readonly string[] };

  constructor(
    private readonly builder: Builder,
    private readonly namespace: Namespace,
    private readonly run: Omit<ScriptRun, 'effects'> = { code: [], widgets: new Set() },
    /** Of its widgets and parameters. */
    private readonly values: ReadonlyMap<string, string> = new Map(),
  ) {}

  /** With `isDoubted`, code decides whether it runs, or completes it. */
  statement(statement: Statement | undefined, source: string, isDoubted = false): void {
    const at = placeText(this.builder.at);
    const rowsOf = (own: string, body?: QueryBody): ResultRows => this.#rowsOf(own, source, body, isDoubted);
    if (!statement) {
      this.#framed.isOpen = true;
      if (MAY_WRITE.test(source)) this.#stores.push({ at, target: A_TABLE, onlyAdds: false, isOpen: true });
    } else if (statement.is === 'create' && !statement.temporary) {
      const { target, definition, existing } = statement;
      const { body, print, streaming } = definition;
      if (target.kind === 'table' && body && print && (!streaming || isDoubted))
        this.#write(
          { at, ...this.#table(target.name.parts), onlyAdds: true },
          rowsOf(`${existing} ${print.body}`, body),
        );
    } else if (statement.is === 'create' || statement.is === 'query' || statement.is === 'inert') {
      const tokens = tokenize(source);
      const view = statement.is === 'create' ? statement : undefined;
      const body = statement.is === 'query' ? statement.body : view?.definition.body;
      const rows = rowsOf(fingerprintOf(tokens), body);
      const opening = tokens.slice(0, 6).map(({ key, text }) => key || text);
      const name = view?.target.name.parts.at(-1) ?? NAMES_A_VALUE.exec(opening.join(' '))?.[1];
      if (name !== undefined) return this.#name(name, rows);
      if (!body) return;
      const [head = ''] = opening;
      const targets = CHANGES_NO_ROW.has(head) ? [] : this.#targetsOf(body, source, head === 'CALL');
      for (const target of targets) this.#write({ at, ...target, onlyAdds: ONLY_ADDS.has(head) }, rows);
      if (targets.length > 0) return;
      this.#name(LAST_RESULT, { ...rows, sources: [] });
      for (const each of rows.sources) this.#framed.sources.add(each);
      this.#framed.isOpen ||= rows.isOpen;
    }
  }

  /** A widget that names a catalog or schema stands in for it: whatever its value, the table is then a known one. */
  withStandIns(text: string, holes = HOLES, labelOf = (label: string): string => label): string {
    return text.replace(new RegExp(`${holes.source}(?=[\\w\`]*\\.)`, 'g'), (all, key: string) =>
      this.run.widgets.has(labelOf(key)) ? labelOf(key).replace(/\W+/g, '_') : all,
    );
  }

  /** What Python or Scala does with a DataFrame. */
  effect(effect: CodeEffect & { is: 'table' | 'path' | 'frame' }): void {
    const at = placeText(effect.place);
    if (effect.is !== 'frame') {
      const end = this.#called(effect.name, effect.is === 'path');
      if (effect.writes) this.#stores.push({ at, ...end, onlyAdds: true });
      else if (end.isOpen) this.#framed.isOpen = true;
      else if (effect.is === 'table') this.#framed.sources.add(end.target);
    } else if (effect.does === 'mix') this.#framed.isOpen = true;
    else if (effect.does === 'send') this.#stores.push({ at, target: A_BUS, onlyAdds: true, isOpen: false });
    else if (effect.does !== 'change') this.#name(nameOrAny(effect.name), this.#frames());
    else
      this.#stores.push({
        at,
        ...this.#called(effect.name, effect.isPath),
        onlyAdds: false,
        cause: effect.cause,
      });
  }

  /** Of all that decides the rows of a temporary view. */
  printOfView(name: string): string {
    return together(this.#namedBy([nameOrAny(name).toLowerCase()])).print;
  }

  /** Any of the code may have shaped a DataFrame, so those that are stored come last. */
  finish(): void {
    if (this.#stores.length === 0) return;
    const rows = this.#frames();
    for (const store of this.#stores) this.#write(store, rows);
  }

  #write({ isOpen, ...destination }: Destination, { isOpen: mayHaveMore, ...rows }: ResultRows): void {
    const print = fingerprintOfText([this.#last.get(destination.target) ?? '', rows.print]);
    this.#last.set(destination.target, print);
    const open = isOpen ? 'target' : mayHaveMore ? 'sources' : undefined;
    this.builder.report.unfollowed.writes.push({ ...destination, ...rows, print, open });
  }

  #frames(): ResultRows {
    const [sources, { isOpen }] = [this.#lasting([...this.#framed.sources]), this.#framed];
    return together([this.#codeRows(), { print: sources.join(), sources, isOpen }]);
  }

  #codeRows(): ResultRows {
    const code = (this.#code ??= this.#readCode());
    return together([code, ...this.#namedBy(code.words)]);
  }

  #readCode(): ResultRows & { words: string[] } {
    const text = this.run.code.join('\n');
    const words = wordsIn(text).sort();
    const given = [...this.values].filter(([name]) => wordsIn(name).every((word) => words.includes(word)));
    const print = fingerprintOfText([fingerprintOfCode(this.run.code, true), ...given.flat()]);
    return { print, words, files: text.match(FILE_NAME) ?? [], sources: [], isOpen: false };
  }

  #name(name: string, rows: ResultRows): void {
    const key = name.toLowerCase();
    this.#named.set(key, together([...this.#namedBy([key]), rows]));
  }

  #namedBy(words: readonly string[]): ResultRows[] {
    return words.flatMap((word) => this.#named.get(word) ?? []);
  }

  /** Without the temporary views. */
  #lasting(names: readonly string[]): string[] {
    return names.filter((name) => !this.#named.has(name.slice(name.lastIndexOf('.') + 1)));
  }

  #rowsOf(own: string, source: string, body: QueryBody | undefined, isDoubted: boolean): ResultRows {
    const objects = (body?.accesses ?? []).flatMap((each) =>
      each.on === 'object' && !each.maybeBuiltIn ? { ...each, ...this.#table(each.target.name.parts) } : [],
    );
    const parameters = [...source.matchAll(/[:${]\s*([\w.]+)/g)];
    const values = parameters.flatMap(([, name = '']) => this.values.get(name) ?? []);
    const read = objects.filter(({ action }) => action === 'select');
    return together([
      {
        print: fingerprintOfText([own, ...objects.map(({ target }) => target), ...values]),
        sources: this.#lasting(read.map(({ target }) => target)),
        isOpen:
          !!body?.unread ||
          read.some(({ isOpen }) => isOpen) ||
          (isDoubted && (hasMark(body ?? '') || hasBareMark(source))),
      },
      ...this.#namedBy([...wordsIn(source), ANY_NAME]),
      ...(isDoubted ? [this.#codeRows()] : []),
    ]);
  }

  #targetsOf({ accesses, unread }: QueryBody, source: string, isCall: boolean): End[] {
    const written = isCall ? accesses.slice(0, 1) : accesses.filter(({ action }) => !READS.includes(action));
    const ends = written.map((each) =>
      each.on === 'object' ? this.#table(each.target.name.parts) : { target: A_PATH, isOpen: hasMark(each) },
    );
    if (ends.length === 0) return unread && MAY_WRITE.test(source) ? [{ target: A_TABLE, isOpen: true }] : [];
    if (isCall) return ends.map(({ target }) => ({ target: `tables by ${target}`, isOpen: true }));
    return [...new Map(ends.map((end) => [end.target, end])).values()];
  }

  #called(name: string, isPath = false): End {
    if (isPath) return { target: A_PATH, isOpen: !isWholeText(name) };
    const whole = this.withStandIns(name);
    return this.#table(isWholeText(whole) ? unlessRefused(() => splitName(whole)) : undefined);
  }

  /** As far as USE has completed its name, so that no default is asked for. */
  #table(parts: readonly string[] | undefined): End {
    const { catalog, schema } = this.namespace;
    const above = [catalog, schema].slice(0, Math.max(0, 3 - (parts?.length ?? 0)));
    // A part is empty after a USE that was not followed.
    if (!parts || hasMark(parts) || above.includes('')) return { target: A_TABLE, isOpen: true };
    return { target: [...above.filter(Boolean), ...parts].join('.').toLowerCase(), isOpen: false };
  }
}
