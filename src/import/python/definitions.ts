import { noteRows } from './frames';
import type { Machine } from './machine';
import { partAt, splitAt, type Parts, type Syntax } from './syntax';
import {
  Closure,
  PythonInstance,
  listed,
  Opaque,
  PythonScope,
  UNKNOWN,
  type Parameter,
  type PythonValue,
  textOf,
} from './values';

export function closureOf(machine: Machine, { parts }: Syntax, scope: PythonScope, role?: string): Closure {
  const list = parts.find(({ type }) => type === 'ParamList')?.parts ?? [];
  const parameters = splitAt(list[0]?.type === '(' ? list.slice(1, -1) : list, ',').flatMap(
    (run): Parameter[] => {
      const name = run.find(({ type }) => type === 'VariableName')?.text;
      const star = /^\*+$/.exec(partAt(run, 0).text)?.[0];
      const fallback = run.at(-2)?.type === 'AssignOp' ? machine.evaluate(partAt(run, -1), scope) : undefined;
      return name === undefined ? [] : [{ name, star, fallback }];
    },
  );
  const isAsync = parts[0]?.type === 'async';
  return new Closure({ parameters, body: partAt(parts, -1), scope, start: machine.start, role, isAsync });
}

const textOfParts = (parts: Parts): string => parts.map(({ text }) => text).join('');

export function importing(machine: Machine, parts: Parts, scope: PythonScope): void {
  const at = parts.findIndex(({ type }) => type === 'import');
  const from = textOfParts(parts.slice(1, Math.max(1, at)));
  const holder = from ? machine.module(from) : undefined;
  for (const run of splitAt(
    parts.slice(at + 1).filter(({ type }) => !/^[()]$/.test(type)),
    ',',
  )) {
    const [path = [], alias] = splitAt(run, 'as');
    const name = textOfParts(path);
    if (name === '*') {
      for (const [each, value] of holder?.scope.names ?? []) machine.assign(scope, each, value);
      continue;
    }
    const bound = alias || from ? name : partAt(path, 0).text;
    const full = from ? from.replace(/[^.]$/, '$&.') + bound : bound;
    const value = holder?.scope.names.get(name);
    // Notebooks get `spark` and `dbutils` without an import, and other files from the SDK.
    const outside = new Opaque(full.replace(/^databricks\.sdk\.runtime\./, ''));
    machine.assign(
      scope,
      alias ? textOfParts(alias) : bound,
      value === undefined ? (machine.module(full) ?? outside) : value,
    );
  }
}

/** With any other special method, or a setter, comparing, testing or using an object runs code unseen. */
const PLAIN_METHODS = /^(?!__\w+__$)|^__(?:init|post_init|repr|str|enter|exit|call)__$/;
const SETTER = /@\w+\.setter/;

function classOf(machine: Machine, { parts }: Syntax, scope: PythonScope, isData: boolean): PythonValue {
  const own = new PythonScope(scope, true);
  const body = partAt(parts, -1).parts;
  machine.block(body, own);
  const fields = body
    .filter((each) => each.parts[1]?.type === 'TypeDef')
    .map((each) => partAt(each.parts, 0).text);
  const base = parts.find(({ type }) => type === 'ArgList')?.text ?? '()';
  if (!/^\((?:object|(?:typing\.)?NamedTuple)?\)$/.test(base)) return UNKNOWN;
  const intercepts = [...own.names].some(
    ([name, value]) => (value instanceof Closure || value instanceof Opaque) && !PLAIN_METHODS.test(name),
  );
  if (intercepts || SETTER.test(partAt(parts, -1).text)) return UNKNOWN;
  return new PythonInstance(own, isData || base.includes('NamedTuple') ? 'dataclass' : 'class', fields);
}

const DATASET = /^@(?:dlt|dp)\.(?:table|view|materialized_view|temporary_view|append_flow)\b/;

function datasetName(machine: Machine, { parts }: Syntax, scope: PythonScope): string | undefined {
  const given = splitAt(parts.find(({ type }) => type === 'ArgList')?.parts.slice(1, -1) ?? [], ',');
  const named = (key: string): Parts | undefined =>
    given.find(([first, , value]) => value && first?.text === key);
  const value = (named('target') ?? named('name') ?? given.find((run) => run.length === 1))?.at(-1);
  return value && textOf(machine.evaluate(value, scope));
}

export function define(machine: Machine, node: Syntax, scope: PythonScope, decorators: Parts = []): void {
  const name = node.parts.find(({ type }) => type === 'VariableName')?.text ?? '';
  const role = /^@(staticmethod|classmethod|property|(?:dataclasses\.)?dataclass)\b/.exec(
    decorators[0]?.text ?? '',
  )?.[1];
  if (node.type === 'ClassDefinition')
    return machine.assign(scope, name, classOf(machine, node, scope, !!role));
  const closure = closureOf(machine, node, scope, role);
  machine.uncalled.add(closure.definition);
  // A pipeline runs the function of each of its datasets.
  const dataset = decorators.find(({ text }) => DATASET.test(text));
  if (dataset) {
    const { place } = machine;
    noteRows(machine, machine.call(closure, listed()));
    machine.effects.push(
      { is: 'frame', place, does: 'change', name: datasetName(machine, dataset, scope) ?? name },
      { is: 'call', place },
    );
    return machine.assign(scope, name, closure);
  }
  // Another decorator may call the function at any time, or put something else in its place.
  const isPlain = decorators.length === Number(!!role);
  machine.assign(scope, name, isPlain ? closure : machine.call(new Opaque('decorator'), listed(closure)));
}
