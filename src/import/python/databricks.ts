import { quoteString } from '../../sql/quote';
import { callArgparse } from './arguments';
import { noteFrames } from './frames';
import { callEnvironment, settingIn, widget } from './inputs';
import { partlyTaken } from './iteration';
import { NEXT, Stop, type Machine } from './machine';
import { handOver } from './unfollowed-calls';
import {
  ANY_ARGUMENTS,
  argument,
  Closure,
  Dict,
  hole,
  Opaque,
  isWholeText,
  resultOfCall,
  SOME_FRAME,
  textOf,
  UNKNOWN,
  type CallArguments,
  type PythonValue,
} from './values';

/** Calls that show text, and do nothing with it. */
const SHOWS =
  /^(?:print|display|displayHTML|repr|isinstance|re\.\w+)$|(?:Error|Exception)$|\.(?:debug|info|warn|warning|error|exception|critical)$/;
/** What is known to reach no data, except by the calls that are read here. */
const REACHES_NO_DATA =
  /^(?:spark|pyspark|dbutils\.widgets|dbutils\.library|argparse|json|re|math|time|datetime|random|uuid|logging|typing|string|collections|itertools|functools|hashlib|decimal|os\.path|os\.environ|float|round|min|max|sum|abs|type)\b/;
/** These may give back a list or dictionary that is inside an argument. */
const GIVES_A_PART = /^(?:next|iter|filter|getattr|min|max|copy\.copy|itertools\..*)$/;
const MAY_REACH_DATA = /^spark\.(?:catalog|_|sparkContext|udf)|\.(?:jdbc|foreach\w*|rdd)$/;
const CHANGES_ACCESS =
  /\.(?:(?:grants|permissions|workspace_bindings)\.(?:update|set)\w*|(?:set|update)_permissions|(?:put|delete)_acl)$/;
const SPARK_SQL =
  /(?:^|\.)(?:_?spark\w*|sqlContext|session|getOrCreate\(\)|getActiveSession\(\))\.sql$|^sql$/i;
const FILES = /\.(read|write)(?:Stream)?\b.*\.(?:load|save|start|csv|json|parquet|orc|text)$/;
const MESSAGE_BUS = /^(?:eventhubs|kafka|kinesis|pubsub|pulsar)$/i;
const KEEPS_NOTHING = /^(?:console|noop)$/i;
/** A reader or writer whose last format is one of those. */
const IN_NO_FILE = /\.(messageBus|nowhere)\(\)(?!.*\.(?:format|load)\().*\.(?:load|save|start)$/;
/** A writer changes in place, so what holds it may store rows after all. */
const REFORMATS = /\.write.*\.(?:messageBus|nowhere)\(\).*\.format$/;

/** Puts in the values of parameters: `:name`, and `{name}` for those given by keyword. */
function withParameters(text: string, given: CallArguments): string {
  const args = argument(given, 1, 'args');
  const literal = (value: PythonValue | undefined): string =>
    typeof value === 'string'
      ? isWholeText(value)
        ? quoteString(value)
        : `'${value}'`
      : value === undefined
        ? hole()
        : textOf(value);
  return text.replace(/'[^']*'|(?<![:\w]):(\w+)|\{(\w+)\}/g, (all, marker?: string, field?: string) => {
    if (marker && args !== undefined)
      return literal(args instanceof Dict ? args.entries.get(JSON.stringify(marker))?.[1] : undefined);
    return field && given.named.has(field) ? literal(given.named.get(field)) : all;
  });
}

function noteData(machine: Machine, path: string, given: CallArguments): boolean {
  const { effects, place, doubt } = machine;
  const name = textOf(given.listed[0] ?? given.named.values().next().value ?? UNKNOWN);
  const files = FILES.exec(path)?.[1];
  // The last call may name another format.
  const hasArguments = given.isOpen || given.listed.length > 0 || given.named.has('format');
  const other = hasArguments ? undefined : IN_NO_FILE.exec(path)?.[1];
  if (/\.(?:saveAsTable|insertInto|writeTo|toTable)$|\.writeStream\b.*\.table$/.test(path))
    effects.push({ is: 'table', place, name, writes: true, doubt });
  else if (/(?:spark|getOrCreate\(\)|\.read(?:Stream)?\b.*)\.table$/.test(path))
    effects.push({ is: 'table', place, name, writes: false, doubt });
  else if (files && other) {
    // What comes from a bus is in no table, so it is as well known as the files at a path.
    if (other === 'messageBus' && path.includes('.write')) effects.push({ is: 'frame', place, does: 'send' });
    effects.push({ is: 'call', place });
  } else if (files) effects.push({ is: 'path', place, name, writes: path.includes('.write'), doubt });
  else return false;
  return true;
}

/** A call of something that the files do not define, by how the code came by it. */
export function callOutside(machine: Machine, path: string, passed: CallArguments): PythonValue {
  const { effects, place, doubt, widgets } = machine;
  const given = { ...passed, listed: passed.listed.map((each) => partlyTaken(machine, each)) };
  const [first] = given.listed;
  for (const call of [callArgparse, callEnvironment]) {
    const result = call(machine, path, given);
    if (result !== undefined) return result;
  }
  if (SPARK_SQL.test(path) || path === '.sql') {
    const text = withParameters(
      machine.withSettings(textOf(argument(given, 0, 'sqlQuery') ?? UNKNOWN)),
      given,
    );
    effects.push({ is: 'sql', place, text, doubt });
    return SOME_FRAME;
  }
  if (/\bwidgets\.(?:text|dropdown|combobox|multiselect)$/.test(path)) {
    const name = textOf(argument(given, 0, 'name') ?? UNKNOWN);
    if (!widgets.has(name)) widgets.set(name, argument(given, 1, 'defaultValue') ?? UNKNOWN);
    return null;
  }
  if (path.endsWith('widgets.removeAll')) widgets.clear();
  if (path.endsWith('widgets.remove')) widgets.delete(textOf(first ?? UNKNOWN));
  if (/\bwidgets\.get$|\bgetArgument$/.test(path)) {
    const name = argument(given, 0, 'name');
    return widget(machine, name, widgets.get(textOf(name ?? UNKNOWN)) ?? given.listed[1]);
  }
  noteFrames(machine, path, given);
  if (REFORMATS.test(path)) effects.push({ is: 'frame', place, does: 'change', name: hole() });
  const key = textOf(first ?? UNKNOWN);
  if (path === 'spark.conf.set') {
    const [name = UNKNOWN, value = UNKNOWN] = [argument(given, 0, 'key'), argument(given, 1, 'value')];
    machine.settings.set(name, doubt === undefined ? textOf(value) : hole());
    return null;
  }
  if (path === 'spark.conf.unset') return (machine.settings.set(key, undefined), null);
  if (path === 'spark.conf.get') return settingIn(machine, machine.settings, given);
  // A view that a DataFrame defines hides a table of that name. What it reads has been noted already.
  if (/\.create(?:OrReplace)?(?:Global)?TempView$|\.registerTempTable$/.test(path)) {
    effects.push({ is: 'frame', place, does: 'view', name: textOf(argument(given, 0, 'name') ?? UNKNOWN) });
    return null;
  }
  if (/\bnotebook\.exit$/.test(path)) throw new Stop(true);
  if (SHOWS.test(path)) return UNKNOWN;

  const use = /\.catalog\.setCurrent(Catalog|Database)$/.exec(path)?.[1];
  if (use) effects.push({ is: 'sql', place, text: `USE ${use} ${textOf(first ?? UNKNOWN)}`, doubt });
  else if (CHANGES_ACCESS.test(path) || /^(?:exec|eval)$/.test(path))
    effects.push({ is: 'unread', place, why: 'This call may change access, and is not followed.' });
  else if (!noteData(machine, path, given) && (!REACHES_NO_DATA.test(path) || MAY_REACH_DATA.test(path)))
    effects.push({ is: 'call', place });
  handOver(machine, path, given, !REACHES_NO_DATA.test(path));
  if (GIVES_A_PART.test(path)) return new Opaque(`${path}()`, given.listed);
  const other = MESSAGE_BUS.test(key) ? '().messageBus' : KEEPS_NOTHING.test(key) ? '().nowhere' : '';
  return resultOfCall(path.endsWith('.format') ? path + other : path);
}

/** Shows what the functions that nothing calls would do, as code elsewhere may call them. So too for lazy values. */
export function supposeUnused(machine: Machine): void {
  const suppose = (value: () => PythonValue, doubt: string): unknown =>
    machine.suppose(() => (partlyTaken(machine, value()), NEXT), doubt);
  for (const definition of machine.uncalled)
    suppose(() => machine.call(new Closure(definition), ANY_ARGUMENTS), 'Nothing here calls its function');
  for (const value of machine.untaken) suppose(() => value, 'It runs only once its results are taken');
}
