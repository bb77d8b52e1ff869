import {
  bind,
  comprehend,
  comprehension,
  generatorExpression,
  inner,
  itemsOf,
  keyParts,
  valueOfAll,
} from './binding';
import { append, dictMethod, extend, itemAt, itemsMethod, operate, setItem, update } from './collections';
import { closureOf } from './definitions';
import { awaited, gives, partlyTaken, viewOf } from './iteration';
import { literal } from './literals';
import { NEXT, Stop, type Machine } from './machine';
import { callOnNames, NameTable, setByName } from './name-tables';
import { CHANGES_IN_PLACE, spoilDeeply } from './spoiling';
import { partAt, splitAt, type Parts, type Syntax } from './syntax';
import { textMethod } from './text';
import {
  Closure,
  Dict,
  PythonInstance,
  isEnvironment,
  isWholeText,
  Items,
  keyOf,
  LazyItems,
  listed,
  Opaque,
  PythonScope,
  truthOf,
  UNKNOWN,
  type CallArguments,
  type PythonValue,
} from './values';

function dictionary(machine: Machine, node: Syntax, scope: PythonScope): Dict {
  const dict = new Dict(machine.branch);
  const put = (run: Parts, own: PythonScope): void => {
    if (run.length === 2) update(machine, dict, machine.evaluate(partAt(run, 1), own));
    else setItem(machine, dict, machine.evaluate(partAt(run, 0), own), machine.evaluate(partAt(run, 2), own));
  };
  if (node.type === 'DictionaryExpression') for (const run of splitAt(inner(node), ',')) put(run, scope);
  else comprehend(machine, inner(node).slice(3), scope, (own) => (put(inner(node).slice(0, 3), own), NEXT));
  return dict;
}

/** The value of one of two expressions, where it is not known which. */
function oneOf(machine: Machine, ...ways: readonly (() => PythonValue)[]): PythonValue {
  const values: PythonValue[] = [];
  machine.either(...ways.map((way) => () => (values.push(way()), NEXT)));
  for (const value of values) if (value instanceof Items || value instanceof Dict) value.spoil();
  return machine.common(values);
}

const COMPARES = /^(?:CompareOp|in|not|is)$/;

function binary(machine: Machine, { parts }: Syntax, scope: PythonScope): PythonValue {
  const operator = parts
    .slice(1, -1)
    .map(({ text }) => text)
    .join(' ');
  const first = partAt(parts, 0);
  const left = machine.evaluate(first, scope);
  const right = (): PythonValue => machine.evaluate(partAt(parts, -1), scope);
  if (operator === 'and' || operator === 'or') {
    const holds = truthOf(left);
    if (holds === undefined) return oneOf(machine, () => left, right);
    return holds === (operator === 'or') ? left : right();
  }
  const isChain =
    first.type === 'BinaryExpression' &&
    [parts, first.parts].every((each) => COMPARES.test(partAt(each, 1).type));
  const [one, other] = [isChain ? UNKNOWN : left, right()];
  if (!(other instanceof LazyItems && operator.endsWith('in'))) return operate(machine, operator, one, other);
  const holds = gives(machine, other, one);
  return holds === undefined ? UNKNOWN : holds === (operator === 'in');
}

export function attribute(machine: Machine, holder: PythonValue, name: string): PythonValue {
  // A method that is kept for later, as in `add = groups.append`, may change its list at any time.
  if (CHANGES_IN_PLACE.test(name) && !(holder instanceof PythonInstance)) spoilDeeply(machine, holder);
  // A generator has methods that take from it, such as `send`.
  partlyTaken(machine, holder);
  if (holder instanceof Opaque) return new Opaque(`${holder.path}.${name}`, holder.within);
  if (!(holder instanceof PythonInstance)) return UNKNOWN;
  const { scope, kind, ownClass = holder } = holder;
  if (name === '__dict__') return new NameTable(scope);
  const own = scope.names.get(name);
  const value = own === undefined && kind === 'object' ? scope.outer?.names.get(name) : own;
  if (value === undefined) return new Opaque(`.${name}`);
  if (value instanceof Closure && value.definition.role === 'classmethod')
    return new Closure(value.definition, ownClass);
  if (!(value instanceof Closure) || kind !== 'object' || own !== undefined) return value;
  if (value.definition.role === 'staticmethod') return value;
  const method = new Closure(value.definition, holder);
  return value.definition.role === 'property' ? machine.call(method, listed()) : method;
}

function member(machine: Machine, { parts }: Syntax, scope: PythonScope): PythonValue {
  const holder = machine.evaluate(partAt(parts, 0), scope);
  if (parts.at(-1)?.type === 'PropertyName') return attribute(machine, holder, partAt(parts, -1).text);
  const [slice] = keyParts(parts);
  if (slice?.type !== 'Slice') {
    const key = valueOfAll(machine, keyParts(parts), scope);
    if (holder instanceof Dict && !holder.isOpen && !holder.entries.has(keyOf(key) ?? '') && keyOf(key))
      throw new Stop(false, 'KeyError');
    return isEnvironment(holder) ? machine.call(new Opaque('os.getenv'), listed(key)) : itemAt(holder, key);
  }
  const bounds: PythonValue[] = [null];
  for (const part of slice.parts)
    if (part.type === ':') bounds.push(null);
    else bounds[bounds.length - 1] = machine.evaluate(part, scope);
  if (bounds.length > 2 || !bounds.every((each) => each === null || typeof each === 'number')) return UNKNOWN;
  const [from, to] = bounds.map((each) => each ?? undefined);
  if (isWholeText(holder)) return [...holder].slice(from, to).join('');
  return holder instanceof Items && !holder.isOpen
    ? machine.items(holder.certain.slice(from, to), holder.kind)
    : UNKNOWN;
}

function argumentsOf(machine: Machine, list: Syntax, scope: PythonScope): CallArguments {
  const parts = inner(list);
  if (parts[1]?.type === 'for') return listed(generatorExpression(machine, parts, scope));
  const [values, named] = [machine.items([]), new Dict(machine.branch)];
  for (const run of splitAt(parts, ',')) {
    const value = machine.evaluate(partAt(run, -1), scope);
    if (run.length === 1) append(machine, values, values.isOpen ? UNKNOWN : value);
    else if (run.length > 2) named.set(partAt(run, 0).text, value);
    else if (run[0]?.text === '*') {
      const spread = machine.sequence(value);
      extend(machine, values, spread.isOpen ? UNKNOWN : spread);
    } else update(machine, named, value);
  }
  return {
    listed: values.certain,
    named: new Map([...named.entries.values()].map(([key, value]) => [String(key), value])),
    isOpen: values.isOpen || named.isOpen,
  };
}

function call(machine: Machine, { parts }: Syntax, scope: PythonScope): PythonValue {
  const [callee, list] = [partAt(parts, 0), partAt(parts, 1)];
  const last = partAt(callee.parts, -1);
  const isMethod = callee.type === 'MemberExpression' && last.type === 'PropertyName';
  const holder = machine.evaluate(isMethod ? partAt(callee.parts, 0) : callee, scope);
  const given = argumentsOf(machine, list, scope);
  machine.line = list.line;
  if (!isMethod) {
    const onNames = holder instanceof Opaque ? callOnNames(machine, holder.path, given, scope) : undefined;
    return onNames === undefined ? machine.call(holder, given) : onNames;
  }
  if (holder instanceof NameTable && /^(?:update|setdefault)$/.test(last.text))
    return (setByName(machine, holder.scope, UNKNOWN, UNKNOWN), UNKNOWN);
  if (typeof holder === 'string') return textMethod(machine, holder, last.text, given);
  if (holder instanceof Items) return itemsMethod(machine, holder, last.text, given);
  if (holder instanceof Dict)
    return viewOf(machine, holder, last.text) ?? dictMethod(machine, holder, last.text, given);
  return machine.call(attribute(machine, holder, last.text), given);
}

function variable(name: string, scope: PythonScope): PythonValue {
  const value = scope.holder(name)?.names.get(name);
  return value === undefined ? new Opaque(name) : value;
}

export function evaluate(machine: Machine, node: Syntax, scope: PythonScope): PythonValue {
  const { type, text, parts } = node;
  const part = (at: number): PythonValue => machine.evaluate(partAt(parts, at), scope);
  switch (type) {
    case 'VariableName':
      return variable(text, scope);
    case 'String':
    case 'FormatString':
      return literal(machine, node, scope);
    case 'ContinuedString':
      return parts.map((each) => literal(machine, each, scope)).join('');
    case 'Number':
      return /^[\d_]{1,15}$/.test(text) ? Number(text.replaceAll('_', '')) : UNKNOWN;
    case 'Boolean':
      return text === 'True';
    case 'None':
      return null;
    case 'ParenthesizedExpression':
      return part(1);
    case 'AwaitExpression':
      return awaited(machine, part(1));
    case 'YieldExpression':
      scope.yields?.(UNKNOWN);
      return UNKNOWN;
    case 'TupleExpression':
      return itemsOf(machine, inner(node), scope, 'tuple');
    case 'ArrayExpression':
      return itemsOf(machine, inner(node), scope, 'list');
    case 'SetExpression':
      return itemsOf(machine, inner(node), scope, 'set');
    case 'ComprehensionExpression':
      return generatorExpression(machine, inner(node), scope);
    case 'ArrayComprehensionExpression':
      return comprehension(machine, inner(node), scope, 'list');
    case 'SetComprehensionExpression':
      return comprehension(machine, inner(node), scope, 'set');
    case 'DictionaryExpression':
    case 'DictionaryComprehensionExpression':
      return dictionary(machine, node, scope);
    case 'BinaryExpression':
      return binary(machine, node, scope);
    case 'UnaryExpression': {
      if (parts[0]?.type !== 'not') return operate(machine, partAt(parts, 0).text, 0, part(1));
      const holds = truthOf(part(1));
      return holds === undefined ? UNKNOWN : !holds;
    }
    case 'ConditionalExpression': {
      const holds = truthOf(part(2));
      return holds === undefined
        ? oneOf(
            machine,
            () => part(0),
            () => part(4),
          )
        : part(holds ? 0 : 4);
    }
    case 'NamedExpression': {
      const value = part(2);
      bind(machine, parts.slice(0, 1), value, scope);
      return value;
    }
    case 'LambdaExpression':
      return closureOf(machine, node, scope);
    case 'MemberExpression':
      return member(machine, node, scope);
    case 'CallExpression':
      return call(machine, node, scope);
    default:
      return UNKNOWN;
  }
}
