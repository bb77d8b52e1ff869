import { stepsOf, type Expression, type HclBlock } from '../../hcl/syntax';
import { compareText } from '../../hcl/values';
import type { ModuleConfig } from './config';
import type { CodeFolder } from './folder';
import { modulesUnder } from './roots';

/** Without places and descriptions, so that comments and layout make no difference. `meet` sees each part. */
const textOf = (code: unknown, meet?: (part: unknown) => void): string =>
  JSON.stringify(code, (key, value: unknown) => {
    meet?.(value);
    if (key === 'file' || key === 'line') return undefined;
    return value instanceof Map
      ? [...value].filter(([name]) => name !== 'description').sort(([a], [b]) => compareText(a, b))
      : value;
  });

/** All that a module and those that it calls say. */
export const writtenIn = (folder: CodeFolder, top: ModuleConfig): string =>
  textOf([...modulesUnder(folder, top)].map(({ blocks, locals }) => [blocks, locals]));

const isExpression = (part: unknown): part is Expression =>
  typeof part === 'object' && part !== null && 'kind' in part;

/** The blocks that call a module, each with the module in which it stands. */
export type Callers = (config: ModuleConfig) => readonly (readonly [call: HclBlock, home: ModuleConfig])[];

/**
 * Some code with the locals and variables that it uses, and what callers pass for those, at any remove. It is constant
 * if it refers to nothing but locals.
 */
export function withInputs(
  config: ModuleConfig,
  code: HclBlock | Expression,
  callersOf: Callers,
): { written: string; isConstant: boolean } {
  const parts = new Map([[code, config]]);
  const add = (part: HclBlock | Expression | undefined, home: ModuleConfig): unknown =>
    part && parts.set(part, home);
  let isConstant = true;
  function meet(part: unknown, home: ModuleConfig): void {
    const [root, name] = (isExpression(part) && stepsOf(part)?.map(String)) || [];
    isConstant &&= root === undefined || root === 'local';
    if (name === undefined) return;
    if (root === 'local') add(home.locals.get(name)?.value, home);
    if (root !== 'var') return;
    add(home.blocks.get(`variable.${name}`), home);
    for (const [call, caller] of callersOf(home)) add(call.attributes.get(name)?.value, caller);
  }
  let written = '';
  for (const [part, home] of parts) written += textOf(part, (each) => meet(each, home));
  return { written, isConstant };
}
