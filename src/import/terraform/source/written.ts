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

/** Some code with the locals that it uses, at any remove, and whether it refers to anything else. */
export function withLocals(
  { locals }: ModuleConfig,
  code: HclBlock | Expression,
): { written: string; isConstant: boolean } {
  const parts = new Set([code]);
  let [written, isConstant] = ['', true];
  function meet(part: unknown): void {
    const [root, name] = (isExpression(part) && stepsOf(part)) || [];
    const local = root === 'local' ? locals.get(String(name)) : undefined;
    if (local) parts.add(local.value);
    else if (root !== undefined && root !== 'local') isConstant = false;
  }
  for (const part of parts) written += textOf(part, meet);
  return { written, isConstant };
}
