import type { Machine } from './machine';
import { Dict, isEnvironment, Items, Opaque, PythonInstance, type PythonValue } from './values';

/** After a change that cannot be followed, to a value or anything in it. */
export function spoilDeeply(machine: Machine, value: PythonValue): void {
  const reached = new Set([value]);
  for (const each of reached) {
    const parts = partsOf(each);
    machine.spend(parts.length);
    for (const part of parts) if (typeof part === 'object') reached.add(part);
    if ((each instanceof Items && each.kind !== 'tuple') || each instanceof Dict) each.spoil();
    // By its own name, its changes are followed.
    else if (each !== value && isEnvironment(each)) machine.environment.spoil();
  }
}

function partsOf(value: PythonValue): readonly PythonValue[] {
  if (value instanceof Opaque) return value.within;
  if (value instanceof Items) return [...value.certain, ...value.possible];
  if (value instanceof PythonInstance) return value.kind === 'object' ? [...value.scope.names.values()] : [];
  return value instanceof Dict ? [...value.entries.values()].map(([, item]) => item) : [];
}

/** The methods by which a list, set or dictionary changes. */
export const CHANGES_IN_PLACE =
  /^(?:append|extend|insert|add|remove|discard|pop|popitem|clear|sort|reverse|setdefault|\w*update|__\w+__)$/;
