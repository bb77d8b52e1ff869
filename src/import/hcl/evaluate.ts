import { addTo } from '../../model/maps';
import { CODE_LIMITS, PastLimit } from './limits';
import { arithmetic, elementOf, operate } from './operators';
import { bind, type HclScope } from './scope';
import { SPLAT_ITEM, type Expression, type ForExpression } from './syntax';
import { collection, isCollection, typedLike } from './types';
import {
  asBoolean,
  asExactNumber,
  asList,
  asText,
  attempt,
  entriesOf,
  fault,
  isList,
  measure,
  partsOf,
  UnknownValue,
  ValueFault,
  ValueSet,
  withinSize,
  type HclValue,
} from './values';

type Of<Kind extends Expression['kind']> = Expression & { readonly kind: Kind };

function orFault(expression: Expression, scope: HclScope): HclValue | ValueFault {
  try {
    return evaluate(expression, scope);
  } catch (error) {
    if (error instanceof ValueFault) return error;
    throw error;
  }
}

const outcome = (value: HclValue | ValueFault): HclValue =>
  value instanceof ValueFault ? new UnknownValue('error') : value;

/** For a part that may never be reached, where an error is only one more outcome. */
function perhaps(expression: Expression | undefined, scope: HclScope): HclValue {
  return expression ? outcome(orFault(expression, scope)) : null;
}

function joined(parts: readonly HclValue[]): string {
  const texts = parts.map(asText);
  withinSize(texts.reduce((sum, text) => sum + text.length, 0));
  return texts.join('');
}

function logical({ operator, left, right }: Of<'binary'>, scope: HclScope): HclValue {
  const decisive = operator === '||';
  const first = orFault(left, scope);
  if (first === decisive) return decisive;
  const second = orFault(right, scope);
  if (second === decisive) return decisive;
  // Either may yet decide, and then an error in the other does not count.
  if (first instanceof UnknownValue || second instanceof UnknownValue)
    return new UnknownValue(operator, () => [first, second].map(outcome));
  if (first instanceof ValueFault) throw first;
  if (second instanceof ValueFault) throw second;
  return attempt(
    operator,
    () => [first, second],
    () => (asBoolean(first) === decisive ? decisive : asBoolean(second)),
  );
}

function binary(expression: Of<'binary'>, scope: HclScope): HclValue {
  const { operator, left, right } = expression;
  if (operator === '&&' || operator === '||') return logical(expression, scope);
  const [a, b] = [evaluate(left, scope), evaluate(right, scope)];
  const isWritten = ({ kind }: Expression): boolean => kind === 'tuple' || kind === 'object';
  const differInType = (isCollection(a) && isWritten(right)) || (isCollection(b) && isWritten(left));
  if (differInType && (operator === '==' || operator === '!=')) return operator === '!=';
  scope.budget.spend((measure(a).size + measure(b).size) >> 3);
  return attempt(
    operator,
    () => [a, b],
    () => operate(operator, a, b),
  );
}

function conditional({ condition, yes, no }: Of<'if'>, scope: HclScope): HclValue {
  const test = evaluate(condition, scope);
  if (test instanceof UnknownValue)
    return new UnknownValue('if', () => [test, perhaps(yes, scope), perhaps(no, scope)]);
  const [taken, other] = asBoolean(test) ? [yes, no] : [no, yes];
  const value = evaluate(taken, scope);
  if (value === null || typeof value === 'string' || value instanceof UnknownValue) return value;
  const rival = perhaps(other, scope);
  scope.budget.spend((measure(value).size + measure(rival).size) >> 3);
  return typedLike(value, [rival]);
}

function loop(expression: ForExpression, scope: HclScope): HclValue {
  const { keyName, valueName, key, value, condition, isGrouped } = expression;
  const source = evaluate(expression.collection, scope);
  const scopeOf = ([itsKey, itsValue]: readonly [HclValue, HclValue]): HclScope =>
    bind(keyName === undefined ? scope : bind(scope, keyName, itsKey), valueName, itsValue);
  let entries: (readonly [HclValue, HclValue])[] | undefined;
  const operands = (): HclValue[] => [
    source,
    !!isGrouped,
    ...(
      entries ?? [
        [
          new UnknownValue(`key ${keyName}`, () => [source]),
          new UnknownValue(`value ${valueName}`, () => [source]),
        ] as const,
      ]
    ).map((entry) => [key, value, condition].map((part) => perhaps(part, scopeOf(entry)))),
  ];
  return attempt('for', operands, () => {
    entries = entriesOf(source);
    const scopes = entries
      .map(scopeOf)
      .filter((inner) => !condition || asBoolean(evaluate(condition, inner)));
    if (!key) return scopes.map((inner) => evaluate(value, inner));
    const groups = new Map<string, HclValue[]>();
    for (const inner of scopes) addTo(groups, asText(evaluate(key, inner)), evaluate(value, inner));
    if (isGrouped) return groups;
    if (groups.size < scopes.length) fault('Two elements have the same key.');
    return new Map([...groups].map(([name, [only = null]]) => [name, only]));
  });
}

function splat({ of, each }: Of<'splat'>, scope: HclScope): HclValue {
  const value = evaluate(of, scope);
  const inner = (item: HclValue): HclScope => bind(scope, SPLAT_ITEM, item);
  return attempt(
    'splat',
    () => [value, perhaps(each, inner(new UnknownValue('value', () => [value])))],
    () => {
      const isSeveral = isList(value) || value instanceof ValueSet || value instanceof UnknownValue;
      const items = isSeveral ? asList(value) : value === null ? [] : [value];
      const results = items.map((item) => evaluate(each, inner(item)));
      return isCollection(value) || value instanceof ValueSet ? collection(results) : results;
    },
  );
}

const holdsUnknown = (value: HclValue): boolean =>
  value instanceof UnknownValue || (measure(value).hasUnknown && [...partsOf(value)].some(holdsUnknown));

/** A name and lookups in it. What lies there was worked out elsewhere, so no error in it is this one's. */
const isReference = (expression: Expression): boolean =>
  expression.kind === 'name' || (expression.kind === 'index' && isReference(expression.of));

/** What is not known may yet fail, so `try` and `can` cannot choose. */
function guarded({ name, args }: Of<'call'>, scope: HclScope): HclValue {
  if (name === 'can' && args.length !== 1) fault('can() takes one argument.');
  for (const argument of args) {
    const value = orFault(argument, scope);
    if (value instanceof ValueFault) continue;
    // A part that a lookup finds is there, whatever is in it.
    const mayFail = isReference(argument) ? value instanceof UnknownValue : holdsUnknown(value);
    if (mayFail) return new UnknownValue(name, () => args.map((each) => perhaps(each, scope)));
    return name === 'can' ? true : value;
  }
  return name === 'can' ? false : fault('No expression in try() succeeds.');
}

function call(expression: Of<'call'>, scope: HclScope): HclValue {
  const name = expression.name.replace(/^core::/, '');
  if (name === 'try' || name === 'can') return guarded({ ...expression, name }, scope);
  const given = expression.args.map((argument) => evaluate(argument, scope));
  const run = scope.functions.get(name);
  if (!run) return new UnknownValue(name, () => given, { text: `Grantlab does not evaluate ${name}().` });
  return attempt(
    expression.spreads ? `${name}...` : name,
    () => given,
    () => {
      const args = expression.spreads ? [...given.slice(0, -1), ...asList(given.at(-1) ?? null)] : given;
      if (args.length < run.length) fault(`${name}() needs more arguments.`);
      if (args.length > CODE_LIMITS.arguments)
        throw new PastLimit('A call has more than # arguments', CODE_LIMITS.arguments);
      const result = run(...args);
      const read = LOOK_UPS.has(name) ? 0 : args.reduce<number>((sum, each) => sum + measure(each).size, 0);
      scope.budget.spend(read >> 5);
      if (!LOOK_UPS.has(name)) scope.budget.spend(withinSize(measure(result).size) >> 5);
      const keepsType =
        KEEP_THEIR_TYPE.has(name) && args.every((each) => typeof each !== 'object' || isCollection(each));
      return keepsType || GIVE_LISTS.has(name) ? collection(result) : result;
    },
  );
}

/** They take no longer on a large value. */
const LOOK_UPS = new Set(['lookup', 'element', 'length']);
const GIVE_LISTS = new Set(
  'chunklist compact csvdecode distinct formatlist matchkeys range regexall sort split'.split(' '),
);
/** They make a list or map of one, and otherwise a tuple or object. */
const KEEP_THEIR_TYPE = new Set('concat keys merge reverse slice values'.split(' '));

function compute(expression: Expression, scope: HclScope): HclValue {
  switch (expression.kind) {
    case 'literal':
      return expression.value;
    case 'name':
      return scope.lookUp(expression.name);
    case 'tuple':
      return expression.items.map((item) => evaluate(item, scope));
    case 'template': {
      const parts = expression.items.map((item) => evaluate(item, scope));
      const text = attempt(
        'template',
        () => parts,
        () => joined(parts),
      );
      if (typeof text === 'string') scope.budget.spend(text.length >> 5);
      return text;
    }
    case 'object': {
      const pairs = expression.items.map(
        ([key, value]) => [evaluate(key, scope), evaluate(value, scope)] as const,
      );
      return attempt(
        'object',
        () => pairs,
        () => new Map(pairs.map(([key, value]) => [asText(key), value])),
      );
    }
    case 'index': {
      const [of, key] = [evaluate(expression.of, scope), evaluate(expression.key, scope)];
      return attempt(
        'index',
        () => [of, key],
        () => elementOf(of, key),
      );
    }
    case 'not':
    case 'negate':
    case 'join': {
      const { kind } = expression;
      const of = evaluate(expression.of, scope);
      return attempt(
        kind,
        () => [of],
        () =>
          kind === 'join'
            ? joined(asList(of))
            : kind === 'not'
              ? !asBoolean(of)
              : arithmetic('-', 0, asExactNumber(of)),
      );
    }
    case 'splat':
      return splat(expression, scope);
    case 'call':
      return call(expression, scope);
    case 'binary':
      return binary(expression, scope);
    case 'if':
      return conditional(expression, scope);
    case 'for':
      return loop(expression, scope);
  }
}

/** Throws a `ValueFault` for an error, and `PastLimit` for too much work. What is not known is no error. */
export function evaluate(expression: Expression, scope: HclScope): HclValue {
  const { budget } = scope;
  budget.spend(1);
  if (expression.kind === 'literal') return expression.value;
  if (budget.depth >= CODE_LIMITS.depth)
    throw new PastLimit('Expressions depend on each other more than # deep', CODE_LIMITS.depth);
  budget.depth++;
  try {
    const value = compute(expression, scope);
    // Measuring each as it is made keeps that from ever running deep.
    if (expression.kind === 'tuple' || expression.kind === 'object' || expression.kind === 'for')
      measure(value);
    return value;
  } finally {
    budget.depth--;
  }
}
