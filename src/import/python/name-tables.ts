import type { Machine } from './machine';
import { Closure, isWholeText, Opaque, PythonInstance, UNKNOWN } from './values';
import type { CallArguments, PythonScope, PythonValue } from './values';

/** What `globals()`, `vars(x)` or `x.__dict__` gives: a way to set names by their text. */
export class NameTable extends Opaque {
  constructor(readonly scope: PythonScope) {
    super();
  }
}

/** Where the name is not known, any that holds data may have been set. */
export function setByName(machine: Machine, scope: PythonScope, name: PythonValue, value: PythonValue): void {
  if (isWholeText(name)) return machine.assign(scope, name, value);
  const inherited = scope.outer?.isClass ? scope.outer.names : [];
  for (const [each, held] of [...inherited, ...scope.names])
    if (
      !(held instanceof Closure || held instanceof Opaque || held instanceof PythonInstance) &&
      each !== '__name__'
    )
      machine.assign(scope, each, UNKNOWN);
}

/** Nothing for a call of any other function. */
export function callOnNames(
  machine: Machine,
  path: string,
  { listed: [first, name = UNKNOWN, value = UNKNOWN] }: CallArguments,
  scope: PythonScope,
): PythonValue | undefined {
  if (path === 'globals' || (path === 'locals' && scope === scope.global)) return new NameTable(scope.global);
  if (!(first instanceof PythonInstance)) return undefined;
  if (path === 'vars') return new NameTable(first.scope);
  return path === 'setattr' ? (setByName(machine, first.scope, name, value), null) : undefined;
}
