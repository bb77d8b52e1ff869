import { Cursor } from './cursor';
import { parseName } from './names';
import { seesCte, seesQueryWord } from './query-start';
import { literalArgument, pathAccess, READERS, tableAccess } from './sources';
import type { QueryAccess, QueryBody, Name, ObjectAction } from './syntax';
import { isNamePart, keywords, type Span, type Token } from './tokens';

/** One level of parentheses. Kept on a list, so that nesting is limited by memory and not by the call stack. */
interface NestingLevel {
  /** Inside `extract(… FROM …)` and its kin, FROM introduces no table. */
  fromIsArgument?: boolean;
  /** What a comma continues. */
  list?: 'tables' | 'values' | 'ctes';
  wantsTable?: boolean;
  recursive?: boolean;
  /** A CTE's name hides a table only once its own body has ended. */
  pendingCte?: string;
  isCteBody?: boolean;
  ctes?: string[];
  mergeTarget?: Name;
}

const FROM_FUNCTIONS = keywords('EXTRACT TRIM SUBSTRING SUBSTR OVERLAY');
const ENDS_TABLES =
  keywords(`SELECT WHERE GROUP HAVING ORDER LIMIT QUALIFY WINDOW UNION INTERSECT EXCEPT MINUS
  CLUSTER DISTRIBUTE SORT SET`);
const BEFORE_BY = keywords('GROUP ORDER CLUSTER DISTRIBUTE SORT');
const AFTER_A_VALUE = keywords('FROM WHEN ELSE END ,');
const BEFORE_WRITE = keywords('; ) BEGIN ATOMIC THEN ELSE DO LOOP REPEAT');
const UNREADABLE = keywords('CREATE ALTER DROP GRANT REVOKE EXECUTE USE');

/** Everything that a query, or a view's or routine's body, reads, writes and calls. */
export function findAccesses(tokens: readonly Token[]): QueryBody {
  return new AccessScanner(new Cursor(tokens)).run();
}

class AccessScanner {
  private readonly accesses: QueryAccess[] = [];
  private readonly outer: NestingLevel[] = [];
  private readonly visibleCtes = new Map<string, number>();
  private level: NestingLevel = {};
  private unread: Span | undefined;

  constructor(private readonly cursor: Cursor) {}

  run(): QueryBody {
    while (!this.cursor.done) this.step();
    if (this.level.wantsTable) this.cursor.fail('a table');
    if (this.outer.length > 0) this.cursor.fail(')');
    return { accesses: this.accesses, unread: this.unread };
  }

  private step(): void {
    const { cursor, level } = this;
    const before = cursor.key(-1);
    if (cursor.key() === '(') return this.open();
    if (level.wantsTable) return this.table();
    if (cursor.key() === ')') return this.close();
    if (cursor.take(';')) return this.reset();
    if (cursor.take(',')) return this.comma();
    if (cursor.take('|>')) return void (level.list = undefined);
    if (!isNamePart(cursor.peek()) || before === ':' || before === '.') return void cursor.at++;
    // After the alias of some rows, a comma leads to another table.
    if (level.list === 'values' && before === ')') level.list = 'tables';
    if (!this.write(before) && !this.clause(before)) this.expression();
  }

  private open(): void {
    const { cursor, level } = this;
    const before = cursor.key(-1);
    cursor.at++;
    const nestsTables = level.wantsTable && !seesQueryWord(cursor);
    level.wantsTable = false;
    this.outer.push(level);
    const describes = cursor.take('DESCRIBE HISTORY', 'DESC HISTORY', 'DESCRIBE DETAIL', 'DESC DETAIL');
    if (!describes && nestsTables && (cursor.sees('SHOW') || cursor.sees('DESCRIBE'))) cursor.fail('a query');
    this.level = nestsTables
      ? { list: 'tables', wantsTable: true }
      : { fromIsArgument: FROM_FUNCTIONS.has(before), isCteBody: level.list === 'ctes' && before === 'AS' };
    if (describes) this.level.wantsTable = true;
  }

  private close(): void {
    const { isCteBody } = this.level;
    this.reset();
    this.level = this.outer.pop() ?? this.cursor.fail('an opening parenthesis before this one');
    this.cursor.at++;
    if (isCteBody) this.revealCte();
  }

  private reset(): void {
    for (const name of this.level.ctes ?? [])
      this.visibleCtes.set(name, (this.visibleCtes.get(name) ?? 1) - 1);
    this.level = {};
  }

  private comma(): void {
    const { cursor, level } = this;
    if (level.list === 'ctes') return this.declareCte();
    const isRow = level.list === 'values' && (cursor.key() === '(' || !/^\D/.test(cursor.peek()?.text ?? ''));
    level.wantsTable =
      level.list === 'tables' || (level.list === 'values' && !isRow && isNamePart(cursor.peek()));
  }

  private declareCte(): void {
    this.revealCte();
    this.level.pendingCte = this.cursor.identifier('a name for the query').text.toLowerCase();
    if (this.level.recursive) this.revealCte();
  }

  private revealCte(): void {
    const { level } = this;
    if (level.pendingCte === undefined) return;
    (level.ctes ??= []).push(level.pendingCte);
    this.visibleCtes.set(level.pendingCte, (this.visibleCtes.get(level.pendingCte) ?? 0) + 1);
    level.pendingCte = undefined;
  }

  private startList(list: NestingLevel['list'], wantsTable = false): true {
    this.revealCte();
    this.level.list = list;
    this.level.wantsTable = wantsTable;
    return true;
  }

  private clause(before: string): boolean {
    const { cursor, level } = this;
    const key = cursor.key(1) === '.' ? '' : cursor.key();
    if (seesCte(cursor)) {
      cursor.at++;
      level.recursive = cursor.take('RECURSIVE');
      level.list = 'ctes';
      this.declareCte();
      return true;
    }
    const compares = before === 'DISTINCT' && (cursor.key(-2) === 'IS' || cursor.key(-2) === 'NOT');
    const isFrom = key === 'FROM' && !level.fromIsArgument && !compares;
    const isSource = key === 'USING' && level.mergeTarget !== undefined && level.list === undefined;
    const isTable = key === 'TABLE' && (isNamePart(cursor.peek(1)) || cursor.key(1) === '(');
    if (
      isFrom ||
      isSource ||
      key === 'JOIN' ||
      (isTable && !ENDS_TABLES.has(cursor.key(1)) && cursor.key(1) !== 'FROM')
    ) {
      cursor.at++;
      return this.startList(isTable ? undefined : 'tables', true);
    }
    if (cursor.take('LATERAL VIEW')) return this.startList(undefined);
    if (!ENDS_TABLES.has(key) || this.seesName()) return false;
    cursor.at++;
    return this.startList(undefined);
  }

  /** Few keywords are reserved, so `cluster` may be a column and `window` a function. */
  private seesName(): boolean {
    const [key, next] = [this.cursor.key(), this.cursor.key(1)];
    if (key === 'WINDOW') return this.cursor.key(2) !== 'AS';
    return BEFORE_BY.has(key) ? next !== 'BY' : next === ',';
  }

  private write(before: string): boolean {
    const { cursor, level } = this;
    const start = cursor.peek() as Token;
    if (level.mergeTarget && before === 'THEN') {
      const action = cursor.pick({ INSERT: 'insert', UPDATE: 'update', DELETE: 'delete' } as const);
      if (action) return this.written(level.mergeTarget, action);
    }
    if (cursor.take('INSERT OVERWRITE DIRECTORY', 'INSERT OVERWRITE LOCAL DIRECTORY')) {
      if (cursor.peek()?.kind === 'string')
        this.accesses.push(pathAccess('write-files', cursor.next('a path')));
      else this.unread = start;
      return this.startList(undefined);
    }
    if (cursor.take('INSERT OVERWRITE TABLE', 'INSERT OVERWRITE'))
      return this.written(this.name(), 'insert', 'delete');
    if (cursor.take('INSERT INTO TABLE', 'INSERT INTO', 'COPY INTO')) {
      const name = this.name();
      const replaces = cursor.sees('REPLACE') || cursor.sees('BY NAME REPLACE');
      return replaces ? this.written(name, 'insert', 'delete') : this.written(name, 'insert');
    }
    if (cursor.take('DELETE FROM', 'TRUNCATE TABLE')) return this.written(this.name(), 'delete');
    if (cursor.take('MERGE INTO', 'MERGE WITH SCHEMA EVOLUTION INTO')) {
      level.mergeTarget = this.name();
      const target = level.mergeTarget && tableAccess('select', level.mergeTarget);
      if (target) this.accesses.push(target.on === 'object' ? { ...target, isMergeTarget: true } : target);
      return this.startList(undefined);
    }
    if (cursor.at > 0 && !BEFORE_WRITE.has(before)) return false;
    if (AFTER_A_VALUE.has(cursor.key(1))) return false;
    if (isNamePart(cursor.peek(1)) && cursor.take('UPDATE')) return this.written(this.name(), 'update');
    if (UNREADABLE.has(start.key) && before !== ')') {
      this.unread = start;
      while (!cursor.done && !cursor.sees(';') && !cursor.sees('AS')) cursor.skip();
      return true;
    }
    if (!cursor.take('CALL')) return false;
    const name = this.name();
    if (name) this.accesses.push({ on: 'object', action: 'execute', target: { kind: 'procedure', name } });
    return true;
  }

  private written(name: Name | undefined, ...actions: ObjectAction[]): true {
    if (name) for (const action of actions) this.accesses.push(tableAccess(action, name));
    return this.startList(undefined);
  }

  /** Undefined for a name that is worked out at run time. */
  private name(): Name | undefined {
    const { cursor } = this;
    if (!cursor.sees('IDENTIFIER (')) {
      const name = parseName(cursor, 'a table');
      // A placeholder completes it, as in `sales_${env}`.
      if (cursor.peek()?.from !== name.to || !(cursor.sees('$') || cursor.sees('{'))) return name;
      this.unread = name;
      return undefined;
    }
    let ahead = 2;
    while (cursor.peek(ahead)?.kind === 'string' || cursor.key(ahead) === '||') ahead++;
    if (cursor.key(ahead) === ')') return parseName(cursor);
    this.unread = cursor.next('a table');
    return undefined;
  }

  private table(): void {
    const { cursor, level } = this;
    if (cursor.take('LATERAL') || (cursor.key(1) === '(' && cursor.take('STREAM'))) return;
    if (isNamePart(cursor.peek(1)) && !ENDS_TABLES.has(cursor.key(1)) && cursor.take('STREAM')) return;
    level.wantsTable = false;
    if (cursor.take('VALUES')) return void (level.list = 'values');
    if (cursor.peek()?.kind === 'string')
      return void this.accesses.push(pathAccess('read-files', cursor.next('')));
    if (cursor.sees('SELECT') || cursor.sees('WHERE')) cursor.fail('a table');
    const name = this.name();
    if (!name) return;
    if (cursor.key() === '(') return this.call(name);
    const isCte = name.parts.length === 1 && this.visibleCtes.get(name.parts.join().toLowerCase());
    if (!isCte) this.accesses.push(tableAccess('select', name));
  }

  private expression(): void {
    const { cursor } = this;
    if (cursor.sees('IDENTIFIER (')) return this.identifier();
    const first = cursor.next('a name');
    const parts = [first.text];
    for (; cursor.key() === '.' && isNamePart(cursor.peek(1)); cursor.at += 2)
      parts.push(cursor.peek(1)?.text ?? '');
    if (cursor.key() === '(') this.call({ parts, ...cursor.spanFrom(first) });
  }

  /** In an expression, `IDENTIFIER(…)` names a column, or a function if arguments follow. */
  private identifier(): void {
    const { cursor } = this;
    const start = cursor.at++;
    cursor.skip();
    const isCall = cursor.sees('(');
    cursor.at = isCall ? start : start + 1;
    const name = isCall && this.name();
    if (name) this.call(name);
  }

  private call(name: Name): void {
    const builtIn = name.parts.length === 1 || /^(system\.)?(builtin|session)\./i.test(name.parts.join('.'));
    const read = builtIn ? READERS.get(name.parts.at(-1)?.toLowerCase() ?? '') : undefined;
    if (read) {
      const argument = literalArgument(this.cursor, read.parameter);
      const accesses = argument && read.accesses(argument);
      if (accesses) this.accesses.push(...accesses);
      else this.unread = name;
    } else if (name.parts.length === 1 || !builtIn) {
      this.accesses.push({
        on: 'object',
        action: 'execute',
        target: { kind: 'function', name },
        maybeBuiltIn: builtIn,
      });
    }
  }
}
