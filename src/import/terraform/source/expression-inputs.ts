import { evaluate } from '../../hcl/evaluate';
import type { HclScope } from '../../hcl/scope';
import { codeText, SPLAT_ITEM, stepsOf, type Expression } from '../../hcl/syntax';
import { UnknownValue, ValueFault, type HclValue } from '../../hcl/values';

const READS_FILES = /^(?:core::)?(?:file|template)/;

/** Each part of an expression, with the names that the expression binds for it. */
function partsOf(expression: Expression): (readonly [Expression | undefined, ...(string | undefined)[]])[] {
  switch (expression.kind) {
    case 'literal':
    case 'name':
      return [];
    case 'template':
    case 'tuple':
    case 'object':
      return expression.items.flat().map((item) => [item]);
    case 'call':
      return expression.args.map((argument) => [argument]);
    case 'index':
      return [[expression.of], [expression.key]];
    case 'not':
    case 'negate':
    case 'join':
      return [[expression.of]];
    case 'splat':
      return [[expression.of], [expression.each, SPLAT_ITEM]];
    case 'binary':
      return [[expression.left], [expression.right]];
    case 'if':
      return [[expression.condition], [expression.yes], [expression.no]];
    case 'for': {
      const { collection, key, value, condition, keyName, valueName } = expression;
      return [[collection], ...[key, value, condition].map((part) => [part, keyName, valueName] as const)];
    }
  }
}

/** All that decides an expression's outcome: its code, what it refers to, and the files that it may read. */
export function inputsOf(whole: Expression, scope: HclScope): HclValue[] {
  const inputs: HclValue[] = [codeText(whole)];
  const pending: [Expression, bound: readonly unknown[]][] = [[whole, []]];
  for (const [expression, bound] of pending) {
    const [name] = stepsOf(expression) ?? [];
    const readsFiles = expression.kind === 'call' && READS_FILES.test(expression.name);
    if (name !== undefined && bound.includes(name)) continue;
    try {
      if (name !== undefined || (readsFiles && bound.length === 0)) {
        inputs.push(evaluate(expression, scope));
        continue;
      }
    } catch (error) {
      if (!(error instanceof ValueFault)) throw error;
    }
    if (readsFiles) inputs.push(scope.functions.get('file')?.(new UnknownValue('any path')) ?? null);
    for (const [part, ...names] of partsOf(expression)) if (part) pending.push([part, [...bound, ...names]]);
  }
  return inputs;
}
