import { Refusal } from '../../../model/refusal';
import { placeText, type FilePlace } from '../../build/report';
import type { InputFile } from '../../files/input-file';
import { parseBody } from '../../hcl/parse-body';
import { codeText, SyntaxFault, type Attribute, type HclBlock, type HclBody } from '../../hcl/syntax';
import { textIn } from '../../files/input-file';
import { parseJsonConfig } from './json-syntax';

export interface Unreadable extends FilePlace {
  readonly text: string;
}

/** What the files of one folder declare. */
export interface ModuleConfig {
  readonly path: string;
  /** By type and labels: `resource.databricks_grants.gold`, `variable.env`, `provider.databricks.account`. */
  readonly blocks: ReadonlyMap<string, HclBlock>;
  readonly locals: ReadonlyMap<string, Attribute>;
  /** Those without labels, such as `moved`. */
  readonly others: readonly HclBlock[];
  readonly unreadable: readonly Unreadable[];
}

export function literalIn(body: HclBody, name: string): string | undefined {
  const value = body.attributes.get(name)?.value;
  return value?.kind === 'literal' && value.value !== null ? String(value.value) : undefined;
}

export const blocksIn = ({ blocks }: ModuleConfig, ...types: readonly string[]): HclBlock[] =>
  [...blocks.values()].filter(({ type }) => types.includes(type));

/** The type of the blocks that a nested block gives. */
export const nestedType = ({ type, labels }: HclBlock): string =>
  type === 'dynamic' ? (labels[0] ?? '') : type;

export const namesDatabricks = (code: unknown): boolean => /databricks/i.test(codeText(code));

/** One on another machine is seldom about Databricks, unless it says so. */
export const runsCommand = ({ blocks }: HclBlock): boolean =>
  blocks.some(
    (block) => block.type === 'provisioner' && (block.labels[0] === 'local-exec' || namesDatabricks(block)),
  );

export function parsed(
  path: string,
  file: InputFile,
  parseJson: (text: string, file: string) => HclBody,
): HclBody | Unreadable {
  try {
    if (file.problem !== undefined) throw new Refusal(file.problem);
    const text = textIn(file);
    return /^\s*\{/.test(text) || path.endsWith('.json') ? parseJson(text, path) : parseBody(text, path);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { file: path, line: error instanceof SyntaxFault ? error.line : undefined, text: error.message };
  }
}

/** An argument replaces its namesake, and a nested block all of its type. */
function overridden(block: HclBlock, override: HclBlock): HclBlock {
  const replaced = new Set([...override.blocks.map(nestedType), ...override.attributes.keys()]);
  return {
    ...block,
    ...(override.blocks.length > 0 && { file: override.file, line: override.line }),
    attributes: new Map([...block.attributes, ...override.attributes]),
    blocks: [...block.blocks.filter((each) => !replaced.has(nestedType(each))), ...override.blocks],
  };
}

const isOverride = (path: string): boolean => /(?:^|[/_])override\.(?:tf|tofu)(?:\.json)?$/.test(path);

export function readConfig(
  path: string,
  paths: readonly string[],
  files: ReadonlyMap<string, InputFile>,
): ModuleConfig {
  const config = {
    path,
    blocks: new Map<string, HclBlock>(),
    locals: new Map<string, Attribute>(),
    others: [] as HclBlock[],
    unreadable: [] as Unreadable[],
  };
  const twice = ({ file, line }: FilePlace, what: string, first: FilePlace): unknown =>
    config.unreadable.push({
      file,
      line,
      text: `${what} is declared twice. The first, at ${placeText(first)}, is read.`,
    });
  // OpenTofu passes over a .tf file that has a .tofu twin.
  const wanted = paths.filter(
    (each) => !/\.tf(?:\.json)?$/.test(each) || !files.has(each.replace(/\.tf(?=(?:\.json)?$)/, '.tofu')),
  );
  for (const each of [...wanted.filter((one) => !isOverride(one)), ...wanted.filter(isOverride)]) {
    const body = parsed(each, files.get(each) as InputFile, parseJsonConfig);
    if ('text' in body) config.unreadable.push(body);
    else
      for (const block of body.blocks) {
        const alias = block.type === 'provider' ? literalIn(block, 'alias') : undefined;
        const key = [block.type, ...block.labels, ...(alias ? [alias] : [])].join('.');
        const first = config.blocks.get(key);
        if (block.type === 'locals')
          for (const [name, attribute] of block.attributes) {
            const earlier = config.locals.get(name);
            if (earlier && !isOverride(each)) twice(attribute, `local.${name}`, earlier);
            else config.locals.set(name, attribute);
          }
        else if (block.labels.length === 0) config.others.push(block);
        else if (first && !isOverride(each)) twice(block, key, first);
        else config.blocks.set(key, first ? overridden(first, block) : block);
      }
  }
  return config;
}
