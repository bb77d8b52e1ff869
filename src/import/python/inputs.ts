import type { Machine } from './machine';
import type { NamedTexts } from './named-texts';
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

/** What the code has set, or else an input. `given` is its name and its default. */
export function settingIn(machine: Machine, texts: NamedTexts, given: CallArguments): PythonValue {
  const name = textOf(argument(given, 0, 'key') ?? UNKNOWN);
  if (!isWholeText(name)) return hole();
  if (texts.mayHaveChanged(name)) return texts.get(name) ?? hole(COMPUTED + name);
  return widget(machine, name, argument(given, 1, 'default'));
}

/** By its name, a function that may fill the environment, such as `load_dotenv`. */
const LOADS_ENVIRONMENT = /dotenv|\benvironb?\b|(?:load|read|set|setup|put|unset|init)_?env/i;
const ONLY_READS = /^os\.environ(?:\[\]|\.(?:copy|keys|values|items)\b)/;

/** Nothing for any call but those of the environment that are understood. */
export function callEnvironment(
  machine: Machine,
  path: string,
  given: CallArguments,
): PythonValue | undefined {
  const { environment, doubt } = machine;
  const [first = UNKNOWN, second = UNKNOWN] = given.listed;
  const set = (name: PythonValue, value: PythonValue): void =>
    environment.set(name, doubt === undefined ? textOf(value) : hole());
  if (path === 'os.getenv' || path === 'os.environ.get') return settingIn(machine, environment, given);
  if (path === 'os.environ.__setitem__') set(first, second);
  else if (path === 'os.environ.pop') set(first, UNKNOWN);
  else if (path === 'os.environ.setdefault') set(first, settingIn(machine, environment, given));
  else if (path === 'os.environ.update') {
    const pairs = first instanceof Dict ? first.entries.values() : [];
    for (const [name, value] of [...pairs, ...given.named]) set(name, value);
    const isListed = given.listed.length === 0 || (first instanceof Dict && !first.isOpen);
    if (given.isOpen || !isListed) environment.spoil();
  } else {
    if (LOADS_ENVIRONMENT.test(path) && !ONLY_READS.test(path)) environment.spoil();
    return undefined;
  }
  return UNKNOWN;
}
