import { GOVERNING, WRITES_ROWS } from '../scripts/governing';
import { partlyTaken } from './iteration';
import type { Machine } from './machine';
import { spoilDeeply } from './spoiling';
import {
  ANY_ARGUMENTS,
  Closure,
  Dict,
  isEnvironment,
  Items,
  LazyItems,
  type CallArguments,
  type PythonValue,
} from './values';

/** These change no list or dictionary that they are given. */
const LEAVES_ARGUMENTS = /^(?:pandas|yaml|pprint|copy|requests|os|filter|next|iter|getattr|hasattr)\b/;

function mayRun(machine: Machine, path: string, value: PythonValue, depth = 0): void {
  machine.spend();
  if (value instanceof Closure)
    machine.perhaps(() => partlyTaken(machine, machine.call(value, ANY_ARGUMENTS)));
  else if (value instanceof LazyItems) mayRun(machine, path, partlyTaken(machine, value), depth);
  else if (
    typeof value === 'string' &&
    (GOVERNING.test(value) || value.trimStart().search(WRITES_ROWS) === 0)
  ) {
    const doubt = `It is given to ${/\w+$/.exec(path)?.[0] ?? 'a function'}, which is not followed`;
    machine.effects.push({ is: 'sql', place: machine.place, text: value, doubt });
  } else if (value instanceof Items && depth < 2)
    for (const item of [...value.certain, ...value.possible]) mayRun(machine, path, item, depth + 1);
  else if (value instanceof Dict && depth < 2)
    for (const [, item] of value.entries.values()) mayRun(machine, path, item, depth + 1);
}

/** Whatever a call that is not followed is given, it may run, and a foreign one may change. */
export function handOver(machine: Machine, path: string, given: CallArguments, isForeign: boolean): void {
  for (const value of [...given.listed, ...given.named.values()]) {
    mayRun(machine, path, value);
    if (!isForeign || LEAVES_ARGUMENTS.test(path)) continue;
    if (value instanceof Items || value instanceof Dict) spoilDeeply(machine, value);
    else if (isEnvironment(value)) machine.environment.spoil();
  }
}
