import type { Machine } from './machine';
import { argument, COMPUTED, Dict, hole, isWholeText, keyOf, textOf, UNKNOWN } from './values';
import type { CallArguments, PythonValue } from './values';

/** A value that is given to the code from outside, which the user may set. */
export function widget(
  machine: Machine,
  name: PythonValue | undefined,
  fallback: PythonValue | undefined,
): PythonValue {
  if (!isWholeText(name)) return hole();
  const given = isWholeText(fallback) && fallback !== '' ? fallback : undefined;
  const isPlain = fallback === undefined || keyOf(fallback) !== undefined;
  return machine.surroundings.input(name, given, 'widget') ?? hole(isPlain ? name : COMPUTED + name);
}

/** Nothing for a call that is not about the environment. */
export function callEnvironment(
  machine: Machine,
  path: string,
  given: CallArguments,
): PythonValue | undefined {
  const { environment, doubt } = machine;
  const [first = UNKNOWN, second = UNKNOWN] = given.listed;
  const set = (name: PythonValue, value: PythonValue): void => {
    // A name that is not known may be any of those that were set.
    if (!isWholeText(name)) environment.clear();
    const isKnown = isWholeText(name) && doubt === undefined;
    environment.set(isWholeText(name) ? name : hole(), isKnown ? textOf(value) : hole());
  };
  const get = (): PythonValue =>
    environment.get(textOf(first)) ??
    (environment.has(hole()) ? hole() : widget(machine, first, argument(given, 1, 'default')));
  if (path === 'os.getenv' || path === 'os.environ.get') return get();
  if (path === 'os.environ.__setitem__') set(first, second);
  else if (path === 'os.environ.pop') set(first, UNKNOWN);
  else if (path === 'os.environ.setdefault') set(first, get());
  else if (path === 'os.environ.clear' || path === 'os.environ.popitem') set(UNKNOWN, UNKNOWN);
  else if (path === 'os.environ.update') {
    const pairs = first instanceof Dict ? first.entries.values() : [];
    for (const [name, value] of [...pairs, ...given.named]) set(name, value);
    const isListed = given.listed.length === 0 || (first instanceof Dict && !first.isOpen);
    if (given.isOpen || !isListed) set(UNKNOWN, UNKNOWN);
  } else return undefined;
  return UNKNOWN;
}
