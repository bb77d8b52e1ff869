import { append, extend, setItem } from './collections';
import { NEXT, type Machine } from './machine';
import { NameTable, setByName } from './name-tables';
import { partAt, splitAt, type Parts, type Syntax } from './syntax';
import {
  isEnvironment,
  listed,
  Opaque,
  PythonInstance,
  PythonScope,
  truthOf,
  UNKNOWN,
  type Items,
  type LazyItems,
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
      else if (holder instanceof Opaque && holder.path === 'os.environb') machine.environment.spoil();
      else setItem(machine, holder, key, value);
    } else if (holder instanceof PythonInstance) machine.assign(holder.scope, last.text, value);
    else if (last.text === 'environ') machine.environment.spoil();
  }
}

export const keyParts = (parts: Parts): Parts => inner(partAt(parts, 1));

const indexOf = (clauses: Parts, word: string): number => clauses.findIndex(({ type }) => type === word);
const iterableOf = (clauses: Parts): Syntax => partAt(clauses, indexOf(clauses, 'in') + 1);

/** Follows the `for` and `if` clauses of a comprehension, as a loop. `over` is what the first goes through, if known. */
export function comprehend(
  machine: Machine,
  clauses: Parts,
  scope: PythonScope,
  each: (scope: PythonScope) => number,
  over?: PythonValue,
): number {
  if (clauses.length === 0) return each(scope);
  if (clauses[0]?.type === 'if') {
    const rest = (): number => comprehend(machine, clauses.slice(2), scope, each);
    const holds = truthOf(machine.evaluate(partAt(clauses, 1), scope));
    return holds === undefined ? machine.either(rest, () => NEXT) : holds ? rest() : NEXT;
  }
  const [own, at] = [new PythonScope(scope), indexOf(clauses, 'in')];
  return machine.loop(over ?? machine.evaluate(iterableOf(clauses), scope), (item) => {
    bind(machine, clauses.slice(indexOf(clauses, 'for') + 1, at), item, own);
    return machine.nested(() => comprehend(machine, clauses.slice(at + 2), own, each));
  });
}

export function comprehension(
  machine: Machine,
  parts: Parts,
  scope: PythonScope,
  kind: Items['kind'],
): Items {
  const items = machine.items([], kind);
  comprehend(machine, parts.slice(1), scope, (own) => {
    append(machine, items, machine.evaluate(partAt(parts, 0), own));
    return NEXT;
  });
  return items;
}

/** Only what its first `for` goes through is worked out at once. */
export function generatorExpression(machine: Machine, parts: Parts, scope: PythonScope): LazyItems {
  const over = machine.evaluate(iterableOf(parts), scope);
  return machine.lazy((turn) =>
    comprehend(machine, parts.slice(1), scope, (own) => turn(machine.evaluate(partAt(parts, 0), own)), over),
  );
}
