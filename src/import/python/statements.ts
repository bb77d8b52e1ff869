import { bind, valueOfAll } from './binding';
import { extend, operate, update } from './collections';
import { define, importing } from './definitions';
import { attribute } from './expressions';
import { BREAK, CONTINUE, NEXT, RETURN, Stop, type Machine } from './machine';
import { spoilDeeply } from './spoiling';
import { hasPart, partAt, splitAt, type Parts, type Syntax } from './syntax';
import {
  ANY_ARGUMENTS,
  Dict,
  isEnvironment,
  isWholeText,
  Items,
  LazyItems,
  listed,
  Opaque,
  PythonInstance,
  PythonScope,
  truthOf,
  UNKNOWN,
} from './values';

/** The clauses of a compound statement: what heads each, and its body. */
function clausesOf(parts: Parts): { head: Parts; body: Parts }[] {
  let from = 0;
  return parts.flatMap((part, at) => {
    if (part.type !== 'Body') return [];
    const head = parts.slice(from, at);
    from = at + 1;
    return { head, body: part.parts };
  });
}

function assignment(machine: Machine, parts: Parts, scope: PythonScope): void {
  const runs = splitAt(
    parts.filter(({ type }) => type !== 'TypeDef'),
    'AssignOp',
  );
  const source = runs.pop() ?? [];
  if (runs.length === 0) return;
  let value = valueOfAll(machine, source, scope);
  const target = partAt(parts, 0);
  const isConstant = scope === scope.global && !machine.branch && source[0]?.type === 'String';
  if (isConstant && isWholeText(value) && target.type === 'VariableName' && !scope.names.has(target.text))
    value = machine.surroundings.input(target.text, value, 'constant') ?? value;
  for (const run of runs) bind(machine, run, value, scope);
}

function updating(machine: Machine, parts: Parts, scope: PythonScope): void {
  const old = machine.evaluate(partAt(parts, 0), scope);
  const [operator, value] = [partAt(parts, 1).text.slice(0, -1), valueOfAll(machine, parts.slice(2), scope)];
  // Lists, sets and dictionaries change in place, under every name that they have.
  if (old instanceof Dict) update(machine, old, value);
  else if (isEnvironment(old)) machine.call(new Opaque('os.environ.update'), listed(value));
  else if (old instanceof Items && operator === { list: '+', set: '|', tuple: '' }[old.kind])
    extend(machine, old, value);
  else if (old instanceof Items && old.kind !== 'tuple') old.spoil();
  else {
    const isCollection = value instanceof Items || value instanceof Dict || value instanceof LazyItems;
    if (old instanceof Opaque && isCollection) spoilDeeply(machine, old);
    bind(machine, parts.slice(0, 1), operate(machine, operator, old, value), scope);
  }
}

function conditional(machine: Machine, clauses: ReturnType<typeof clausesOf>, scope: PythonScope): number {
  const [first, ...others] = clauses;
  if (!first) return NEXT;
  const holds = first.head.length < 2 || truthOf(machine.evaluate(partAt(first.head, 1), scope));
  const taken = (): number => machine.block(first.body, scope);
  const passed = (): number => machine.nested(() => conditional(machine, others, scope));
  return holds === undefined ? machine.either(taken, passed) : holds ? taken() : passed();
}

/** After a loop, its `else` runs unless it was left by `break`. */
function afterLoop(machine: Machine, exits: number, otherwise: Parts, scope: PythonScope): number {
  const finish = (): number => machine.block(otherwise, scope);
  const left = exits & BREAK ? NEXT : 0;
  if (!(exits & NEXT)) return left | (exits & RETURN);
  return exits === NEXT ? finish() : machine.either(finish, () => left | (exits & RETURN));
}

function forLoop(machine: Machine, parts: Parts, scope: PythonScope): number {
  const [{ head, body } = { head: [], body: [] }, otherwise] = clausesOf(parts);
  const [from, at] = ['for', 'in'].map((word) => head.findIndex(({ type }) => type === word)) as [
    number,
    number,
  ];
  const over = valueOfAll(machine, head.slice(at + 1), scope);
  // The order of an open list is not known, and so neither is what comes before a break.
  const isUnordered = over instanceof Items && over.isOpen;
  const turns = (): number =>
    machine.loop(over, (item) => {
      bind(machine, head.slice(from + 1, at), item, scope);
      const ways = machine.block(body, scope);
      return isUnordered && ways & (BREAK | RETURN) ? ways | NEXT : ways;
    });
  const mayLeave = isUnordered && hasPart(partAt(parts, head.length), /^(?:break|return)$/);
  const exits = mayLeave ? machine.either(turns, () => NEXT) : turns();
  return afterLoop(machine, exits, otherwise?.body ?? [], scope);
}

function whileLoop(machine: Machine, parts: Parts, scope: PythonScope): number {
  const [{ head, body } = { head: [], body: [] }, otherwise] = clausesOf(parts);
  const turn = (): number => machine.block(body, scope);
  let exits = 0;
  for (;;) {
    const holds = truthOf(machine.evaluate(partAt(head, 1), scope));
    if (holds === false && !(exits & (BREAK | RETURN)))
      return afterLoop(machine, NEXT, otherwise?.body ?? [], scope);
    if (holds === undefined || exits & (BREAK | RETURN)) break;
    const ways = turn();
    if (!(ways & (NEXT | CONTINUE))) return afterLoop(machine, ways, [], scope);
    exits |= ways;
  }
  // Twice, so that what one turn changes is unknown in the next.
  for (let again = 0; again < 2; again++) exits |= machine.either(turn, () => NEXT);
  return afterLoop(machine, (exits & (BREAK | RETURN)) | NEXT, otherwise?.body ?? [], scope);
}

/** A statement is taken to succeed unless it certainly raises. What a handler sets or returns is unknown if it could fail. */
function attempt(machine: Machine, parts: Parts, scope: PythonScope): number {
  const clauses = clausesOf(parts);
  const bodies = (word: string): Parts[] =>
    clauses.filter(({ head }) => head[0]?.type === word).map(({ body }) => body);
  const handlers = bodies('except').map((body) => () => machine.block(body, scope));
  const finish = (): number => machine.block(bodies('finally').flat(), scope);
  const effects = machine.effects.length;
  let exits: number;
  try {
    exits = machine.block([...bodies('try'), ...bodies('else')].flat(), scope);
    const returned = scope.returns.length;
    const mayFail = machine.effects.length > effects;
    for (const handler of handlers) {
      const { exits: ways, changes } = machine.suppose(handler, 'It runs only after an error');
      for (const [holder, names] of mayFail && ways ? changes : [])
        for (const [name, value] of names)
          if (holder.names.get(name) !== value) machine.assign(holder, name, UNKNOWN);
    }
    if (!mayFail) scope.returns.length = returned;
  } catch (error) {
    const [only] = handlers;
    if (!(error instanceof Stop)) throw error;
    if (error.isExit || !only) throw (finish(), error);
    const first = clauses.find(({ head }) => head[0]?.type === 'except')?.head[1]?.text ?? 'Exception';
    const isCaught = first
      .split(/\W+/)
      .some((name) => /^(?:Base)?Exception$/.test(name) || name === error.exception);
    exits = isCaught ? only() : machine.either(...handlers, () => NEXT);
  }
  const last = finish();
  return last & NEXT ? exits | (last & ~NEXT) : last;
}

function withBlock(machine: Machine, parts: Parts, scope: PythonScope): number {
  const items = parts.slice(0, -1).filter(({ type }) => !/^(?:async|with|[()])$/.test(type));
  const managers: PythonInstance[] = [];
  for (const run of splitAt(items, ',')) {
    let value = machine.evaluate(partAt(run, 0), scope);
    if (value instanceof PythonInstance) {
      managers.unshift(value);
      value = machine.call(attribute(machine, value, '__enter__'), listed());
    } else if (!(value instanceof Opaque)) value = UNKNOWN;
    if (run.length > 1) bind(machine, run.slice(-1), value, scope);
  }
  const exits = machine.block(partAt(parts, -1).parts, scope);
  for (const each of managers) machine.call(attribute(machine, each, '__exit__'), ANY_ARGUMENTS);
  return exits;
}

function remove(machine: Machine, target: Syntax, scope: PythonScope): void {
  if (target.type !== 'MemberExpression') return bind(machine, [target], UNKNOWN, scope);
  const holder = machine.evaluate(partAt(target.parts, 0), scope);
  if (holder instanceof Items || holder instanceof Dict) holder.spoil();
  else if (isEnvironment(holder)) bind(machine, [target], UNKNOWN, scope);
  else if (holder instanceof Opaque) spoilDeeply(machine, holder);
}

/** Patterns are not matched: any case may be taken, and the names that it captures are unknown. */
function matching(machine: Machine, parts: Parts, scope: PythonScope): number {
  machine.evaluate(partAt(parts, -2), scope);
  const capture = (node: Syntax): void =>
    /^(?:Capture|As)Pattern$/.test(node.type)
      ? bind(machine, node.parts.slice(-1), UNKNOWN, scope)
      : node.parts.forEach(capture);
  const cases = partAt(parts, -1).parts.filter(({ type }) => type === 'MatchClause');
  const ways = cases.map((each) => () => {
    each.parts.slice(0, -1).forEach(capture);
    return machine.block(partAt(each.parts, -1).parts, scope);
  });
  return machine.either(...ways, () => NEXT);
}

/** Where the loop over a generator is left, the generator returns. */
function yielding(machine: Machine, parts: Parts, scope: PythonScope): number {
  if (!scope.yields) return NEXT;
  const ways =
    parts[1]?.type === 'from'
      ? machine.loop(machine.evaluate(partAt(parts, 2), scope), scope.yields)
      : scope.yields(valueOfAll(machine, parts.slice(1), scope));
  return (ways & NEXT) | (ways & BREAK ? RETURN : 0);
}

/** Gives the ways in which a statement may end. */
export function runStatement(machine: Machine, node: Syntax, scope: PythonScope): number {
  const { type, parts } = node;
  switch (type) {
    case 'IfStatement':
      return conditional(machine, clausesOf(parts), scope);
    case 'ForStatement':
      return forLoop(machine, parts, scope);
    case 'WhileStatement':
      return whileLoop(machine, parts, scope);
    case 'TryStatement':
      return attempt(machine, parts, scope);
    case 'WithStatement':
      return withBlock(machine, parts, scope);
    case 'MatchStatement':
      return matching(machine, parts, scope);
    case 'StatementGroup':
      return machine.block(parts, scope);
    case 'BreakStatement':
      return BREAK;
    case 'ContinueStatement':
      return CONTINUE;
    case 'ReturnStatement':
      scope.returns.push(parts.length > 1 ? valueOfAll(machine, parts.slice(1), scope) : null);
      return RETURN;
    case 'RaiseStatement':
      // `SystemExit(main())` runs the program, and then ends it.
      if (/^SystemExit\(/.test(partAt(parts, 1).text)) machine.evaluate(partAt(parts, 1), scope);
      throw new Stop(false, /^\w+/.exec(partAt(parts, 1).text)?.[0]);
    case 'AssertStatement':
      if (truthOf(machine.evaluate(partAt(parts, 1), scope)) === false) throw new Stop(false);
      break;
    case 'YieldStatement':
      return yielding(machine, parts, scope);
    case 'ExpressionStatement':
      valueOfAll(machine, parts, scope);
      break;
    case 'AssignStatement':
      assignment(machine, parts, scope);
      break;
    case 'UpdateStatement':
      updating(machine, parts, scope);
      break;
    case 'DeleteStatement':
      for (const run of splitAt(parts.slice(1), ',')) remove(machine, partAt(run, 0), scope);
      break;
    case 'ImportStatement':
      importing(machine, parts, scope);
      break;
    case 'ScopeStatement':
      for (const { text } of splitAt(parts.slice(1), ',').flat())
        scope.shared.set(text, (parts[0]?.type === 'nonlocal' && scope.outer?.holder(text)) || scope.global);
      break;
    case 'FunctionDefinition':
    case 'ClassDefinition':
      define(machine, node, scope);
      break;
    case 'DecoratedStatement':
      define(machine, partAt(parts, -1), scope, parts.slice(0, -1));
  }
  return NEXT;
}
