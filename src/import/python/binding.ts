import { append, extend, setItem } from './collections';
import { BREAK, CONTINUE, NEXT, RETURN, type Machine } from './machine';
import { NameTable, setByName } from './name-tables';
import { partAt, splitAt, type Parts, type Syntax } from './syntax';
import {
  listed,
  Opaque,
  PythonInstance,
  PythonScope,
  truthOf,
  UNKNOWN,
  type Items,
  type PythonValue,
} from './values';

export const inner = ({ parts }: Syntax): Parts => parts.slice(1, -1);

/** Values between commas, with each `*list` spread out. */
export function itemsOf(machine: Machine, parts: Parts, scope: PythonScope, kind: Items['kind']): Items {
  const items = machine.items([], kind);
  for (const run of splitAt(parts, ','))
    (run.length > 1 ? extend : append)(machine, items, machine.evaluate(partAt(run, -1), scope));
  return items;
}

/** One expression, or several as a tuple. */
export const valueOfAll = (machine: Machine, parts: Parts, scope: PythonScope): PythonValue =>
  parts.length === 1 ? machine.evaluate(partAt(parts, 0), scope) : itemsOf(machine, parts, scope, 'tuple');

/** Assigns to what stands left of `=`, or between `for` and `in`. */
export function bind(machine: Machine, targets: Parts, value: PythonValue, scope: PythonScope): void {
  const { type, text, parts } = partAt(targets, 0);
  if (targets.length > 1) {
    const runs = splitAt(targets, ',');
    const { certain, isOpen } = machine.sequence(value);
    const fits = !isOpen && certain.length === runs.length && runs.every(({ length }) => length === 1);
    runs.forEach((run, at) => bind(machine, run.slice(-1), fits ? (certain[at] ?? null) : UNKNOWN, scope));
  } else if (type === 'VariableName') machine.assign(scope, text, value);
  else if (type !== 'MemberExpression') {
    if (parts.length > 2) bind(machine, parts.slice(1, -1), value, scope);
  } else {
    const holder = machine.evaluate(partAt(parts, 0), scope);
    const last = partAt(parts, -1);
    if (last.type !== 'PropertyName') {
      const key = valueOfAll(machine, keyParts(parts), scope);
      if (holder instanceof NameTable) setByName(machine, holder.scope, key, value);
      else if (isEnvironment(holder)) machine.call(new Opaque('os.environ.__setitem__'), listed(key, value));
      else setItem(machine, holder, key, value);
    } else if (holder instanceof PythonInstance) machine.assign(holder.scope, last.text, value);
  }
}

export const isEnvironment = (value: PythonValue): boolean =>
  value instanceof Opaque && value.path === 'os.environ';

export const keyParts = (parts: Parts): Parts => inner(partAt(parts, 1));

/** Runs a body for each item. What may or may not be among them is run as such. Gives the ways in which it ends. */
export function loop(machine: Machine, over: PythonValue, body: (item: PythonValue) => number): number {
  const items = machine.sequence(over);
  let [exits, isCertain] = [0, true];
  const uncertain = (item: PythonValue): void => {
    exits |= machine.either(
      () => body(item),
      () => NEXT,
    );
  };
  for (const item of items.certain) {
    machine.spend();
    if (!isCertain) uncertain(item);
    else {
      const ways = body(item);
      exits |= ways;
      if (!(ways & (NEXT | CONTINUE))) return exits & (BREAK | RETURN);
      isCertain = !(ways & (BREAK | RETURN));
    }
  }
  if (items.isOpen)
    for (const item of items.possible.length > 0 ? [...items.possible] : [UNKNOWN]) uncertain(item);
  return (exits & (BREAK | RETURN)) | NEXT;
}

/** Follows the `for` and `if` clauses of a comprehension. */
export function comprehend(
  machine: Machine,
  clauses: Parts,
  scope: PythonScope,
  each: (scope: PythonScope) => void,
): void {
  if (clauses.length === 0) return each(scope);
  if (clauses[0]?.type === 'if') {
    const rest = (): void => comprehend(machine, clauses.slice(2), scope, each);
    const holds = truthOf(machine.evaluate(partAt(clauses, 1), scope));
    return holds === undefined ? machine.perhaps(rest) : holds ? rest() : undefined;
  }
  const [from, at] = ['for', 'in'].map((word) => clauses.findIndex(({ type }) => type === word)) as [
    number,
    number,
  ];
  const own = new PythonScope(scope);
  loop(machine, machine.evaluate(partAt(clauses, at + 1), scope), (item) => {
    bind(machine, clauses.slice(from + 1, at), item, own);
    machine.nested(() => comprehend(machine, clauses.slice(at + 2), own, each));
    return NEXT;
  });
}

export function comprehension(
  machine: Machine,
  parts: Parts,
  scope: PythonScope,
  kind: Items['kind'],
): Items {
  const items = machine.items([], kind);
  comprehend(machine, parts.slice(1), scope, (own) =>
    append(machine, items, machine.evaluate(partAt(parts, 0), own)),
  );
  return items;
}
