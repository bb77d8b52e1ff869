import { cached } from '../../../model/maps';
import { unlessRefused } from '../../../model/refusal';
import type { ImportReport } from '../../build/report';
import { folderOf, joinPath } from '../../files/paths';
import { evaluate } from '../../hcl/evaluate';
import { jsonText } from '../../hcl/functions/encodings';
import { secret } from '../../hcl/functions/library';
import { parseExpression } from '../../hcl/parse-expression';
import type { HclScope } from '../../hcl/scope';
import { codeText, stepsOf, type Attribute, type HclBlock } from '../../hcl/syntax';
import { ANY, convert, defaultsIn, typeOf, type Type } from '../../hcl/types';
import {
  compareText,
  fault,
  hasUnknown,
  isMap,
  partsOf,
  UnknownValue,
  type HclValue,
} from '../../hcl/values';
import { plannedWorkspace } from './computed';
import { blocksIn, literalIn, parsed, type ModuleConfig, type Unreadable } from './config';
import { EXAMPLE, VARIABLES } from './file-names';
import type { CodeFolder } from './folder';
import { parseJsonVariables } from './json-syntax';
import { settled, settledIn, unknowable } from './open-values';

const isSecret = (block: HclBlock): boolean =>
  ['sensitive', 'ephemeral'].some((flag) => literalIn(block, flag) === 'true');

const TYPES = new WeakMap<HclBlock, Type>();

function declaredType(block: HclBlock, scope: HclScope): Type {
  const type = block.attributes.get('type')?.value;
  // Before Terraform 0.12 a type was quoted.
  const expression = type?.kind === 'literal' ? { kind: 'name' as const, name: String(type.value) } : type;
  return expression ? cached(TYPES, block, () => typeOf(expression, (each) => evaluate(each, scope))) : ANY;
}

/** What a variable holds, if it is given this value or none. */
export function variableValue(
  block: HclBlock,
  given: HclValue | undefined,
  scope: HclScope,
): HclValue | undefined {
  const fallback = block.attributes.get('default')?.value;
  const refusesNull = literalIn(block, 'nullable') === 'false';
  const takesDefault = given === undefined || (given === null && refusesNull);
  const value = takesDefault
    ? fallback && evaluate(fallback, scope)
    : fallback && refusesNull && given instanceof UnknownValue
      ? new UnknownValue('unless null', () => [given, settled(block, () => evaluate(fallback, scope))])
      : given;
  if (value === undefined) return undefined;
  const typed = settled(
    block,
    () => convert(value, declaredType(block, scope)),
    () => [codeText(block.attributes), value],
  );
  const text = `var.${block.labels[0]} is sensitive, so its value is never used.`;
  // A switch says nothing but which resources there are.
  return isSecret(block) && typed !== null && typeof typed !== 'boolean' ? secret(typed, text) : typed;
}

const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
const isSelfLoading = (path: string): boolean =>
  /(?:^terraform|\.auto)\.tfvars(?:\.json)?$/.test(nameOf(path));
export const isLoadedBy = (config: ModuleConfig, path: string): boolean =>
  folderOf(path) === config.path && isSelfLoading(path);
const LOOKS_SECRET = /secret|password|token|credential|(?:^|_)key/i;

/** Files of variables that count only if they are named. */
export const namedVariableFiles = (folder: CodeFolder): string[] =>
  [...folder.files.keys()].filter(
    (path) => VARIABLES.test(path) && !(isSelfLoading(path) && folder.modules.has(folderOf(path))),
  );

export const isExample = (path: string): boolean => EXAMPLE.test(nameOf(path));

export const VAR_FILE = 'var-file';

/** The values of a root's variables. Later wins: terraform.tfvars, *.auto.tfvars by name, named files, answers. */
export class RootInputs {
  readonly unreadable: Unreadable[] = [];
  readonly #given = new Map<string, Attribute>();

  constructor(
    private readonly folder: CodeFolder,
    private readonly config: ModuleConfig,
    private readonly report: ImportReport,
    private readonly scope: HclScope,
    /** What an earlier version called a variable, by which its unknown value goes. */
    private readonly formerName: (name: string) => string,
    /** What Terragrunt passes, which any file overrides. */
    private readonly passed?: () => HclValue,
  ) {
    const isAuto = (path: string): number => Number(path.includes('.auto.'));
    const loading = [...folder.files]
      .filter(([path]) => isLoadedBy(config, path))
      .sort(([a], [b]) => isAuto(a) - isAuto(b) || compareText(a, b));
    const named = [...folder.files].filter(
      ([path, { isFound }]) =>
        path === report.answer(VAR_FILE) || (!isFound && VARIABLES.test(path) && !isSelfLoading(path)),
    );
    for (const [path, file] of [
      ...loading,
      ...named,
      ...folder.variableFiles.map((each) => [each.name, each] as const),
    ]) {
      const body = parsed(path, file, parseJsonVariables);
      if ('text' in body) this.unreadable.push(body);
      else for (const [name, attribute] of body.attributes) this.#given.set(name, attribute);
    }
  }

  valueOf(name: string, block: HclBlock): HclValue {
    const answer = this.report.answer(`set:${name}`);
    // What the file that cannot be read would have set is anyone's guess.
    if (answer === undefined && this.unreadable[0])
      return unknowable(`${this.unreadable[0].file} may set var.${name}.`);
    const given = this.#given.get(name);
    const value = answer === undefined ? given && settledIn(given, this.scope) : this.#typed(answer, block);
    const text = `Nothing sets var.${name}.`;
    const result = variableValue(block, value === undefined ? this.#passedFor(name) : value, this.scope);
    if (result !== undefined) return result;
    const alias = this.#aliasWithId(name);
    if (alias !== undefined) return plannedWorkspace(alias);
    const defaults = this.#defaultsIn(block);
    return isSecret(block)
      ? secret([this.formerName(name), ...defaults], `var.${name} is sensitive, so its value is never used.`)
      : new UnknownValue(`var.${this.formerName(name)}`, () => defaults, { text, variable: name });
  }

  /** What it may hold with other files of variables. An answer stands, and so does a file's list of things to make. */
  anyValueOf(name: string, block: HclBlock): HclValue {
    const value = this.valueOf(name, block);
    const isListed = this.#given.has(name) && [...partsOf(value)].length > 0;
    const stands = isListed || this.report.answer(`set:${name}`) !== undefined;
    return stands
      ? value
      : new UnknownValue(`var.${this.formerName(name)}`, () => [value, this.#defaultsIn(block)]);
  }

  /** They fill whatever value it is given. */
  #defaultsIn(block: HclBlock): HclValue[] {
    return unlessRefused(() => defaultsIn(declaredType(block, this.scope))) ?? [];
  }

  /** Asks for those of `wanted`, and keeps asking for those that have an answer, so that it can be changed. */
  ask(wanted: ReadonlySet<string>): void {
    for (const block of blocksIn(this.config, 'variable')) {
      const name = block.labels[0] ?? '';
      const key = `set:${name}`;
      if (isSecret(block) || !(wanted.has(name) || this.report.answer(key) !== undefined)) continue;
      const hint = literalIn(block, 'description')?.trim();
      this.report.ask({ key, label: `var.${name}`, fallback: '', hint, choices: this.#examples(name) });
    }
  }

  /** Even with no value, a variable that a provider takes as its `workspace_id` stands for that workspace. */
  #aliasWithId(name: string): string | undefined {
    const provider = blocksIn(this.config, 'provider').find(({ labels, attributes }) => {
      const id = attributes.get('workspace_id')?.value;
      return labels[0] === 'databricks' && id && stepsOf(id)?.join('.') === `var.${name}`;
    });
    return provider && (literalIn(provider, 'alias') ?? 'workspace');
  }

  #passedFor(name: string): HclValue | undefined {
    const inputs = this.passed?.();
    if (inputs === undefined || isMap(inputs)) return inputs?.get(name);
    return new UnknownValue(`input ${name}`, () => [inputs]);
  }

  /** As `-var` has it: text is taken as it stands, unless the type is a collection. */
  #typed(answer: string, block: HclBlock): HclValue {
    if (!('of' in declaredType(block, this.scope)) && !/^[[{]/.test(answer)) return answer;
    if (declaredType(block, this.scope).kind === 'string') return answer;
    const expression = unlessRefused(() => parseExpression(answer));
    return expression
      ? evaluate(expression, this.scope)
      : fault('The value that was given is not valid HCL, such as ["a", "b"].');
  }

  #examples(name: string): string[] {
    const { folder, config } = this;
    const isNear = (path: string): boolean => joinPath('/', path).startsWith(joinPath('/', config.path));
    const paths = [...folder.files.keys()].filter((path) => isExample(path) || VARIABLES.test(path));
    const texts = (paths.some(isNear) ? paths.filter(isNear) : paths).flatMap((path) => {
      const given = folder.variablesIn(path).get(name);
      const value = given && settledIn(given, this.scope);
      if (value === undefined || hasUnknown(value)) return [];
      return typeof value === 'string' ? value : jsonText(value);
    });
    return [...new Set(texts)].filter(
      (text) =>
        text !== '' && !LOOKS_SECRET.test(name) && !/"\w*(?:secret|password|token|key)\w*":/i.test(text),
    );
  }
}
