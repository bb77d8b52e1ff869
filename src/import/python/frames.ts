import type { Machine } from './machine';
import {
  argument,
  hole,
  isFrame,
  Opaque,
  textOf,
  UNKNOWN,
  type CallArguments,
  type PythonValue,
} from './values';

const WRITER = /\.write(?:Stream)?[.(]|\.writeTo$|TempView$|TempTable$/;
/** These take rows from their first argument. */
const TAKES_ROWS =
  /\.(?:join|crossJoin|union\w*|intersect\w*|merge|transform|createDataFrame|mapIn\w+|applyInPandas)$/;
const READS_ELSEWHERE = /\.read(?:Stream)?\b.*\.jdbc$/;
const WRITES_ELSEWHERE = /\.write(?:Stream)?\b.*\.(?:jdbc|foreach\w*)$|\.(?:create_sink|to_sql)$/;
/** Ways to store a DataFrame without a writer. */
const EXPORTS = /\.(?:(mergeInto|to_table)|to_(?:csv|parquet|json|excel|orc|delta|pickle))$/;
const OPENS_DELTA_TABLE = /\bDeltaTable\.for(Name|Path)$/;
const FILLS_DATASET =
  /^(?:dlt|pyspark\.pipelines)\.(?:apply_changes|create_auto_cdc|create_streaming_table|table$)/;

const firstOf = ({ listed, named }: CallArguments): PythonValue | undefined =>
  listed[0] ?? named.values().next().value;

/** Rows that Spark did not read for this code may come from anywhere. */
export function noteRows({ effects, place }: Machine, rows: PythonValue | undefined): void {
  if (rows instanceof Opaque && !isFrame(rows)) effects.push({ is: 'frame', place, does: 'mix' });
}

/** What a call does with DataFrames, beyond naming a table or path to read or write. */
export function noteFrames(machine: Machine, path: string, given: CallArguments): void {
  const { effects, place } = machine;
  const changes = (name: PythonValue | undefined, isPath = false): void =>
    void effects.push({ is: 'frame', place, does: 'change', isPath, name: textOf(name ?? UNKNOWN) });
  const called = new Opaque(path);
  if (WRITER.test(path)) noteRows(machine, called);
  else if (isFrame(called) && TAKES_ROWS.test(path)) noteRows(machine, firstOf(given));
  else if (READS_ELSEWHERE.test(path)) noteRows(machine, UNKNOWN);

  const opened = OPENS_DELTA_TABLE.exec(path)?.[1];
  const exported = isFrame(called) && firstOf(given) !== undefined ? EXPORTS.exec(path) : null;
  if (exported) changes(firstOf(given), !exported[1]);
  else if (path.endsWith('.udf.register'))
    effects.push({
      is: 'frame',
      place,
      does: 'function',
      name: textOf(argument(given, 0, 'name') ?? UNKNOWN),
    });
  else if (opened === 'Name') changes(argument(given, 1, 'tableOrViewName'));
  else if (opened) changes(argument(given, 1, 'path'), true);
  else if (WRITES_ELSEWHERE.test(path)) changes(hole());
  else if (FILLS_DATASET.test(path)) changes(argument(given, 0, 'target') ?? given.named.get('name'));
}
