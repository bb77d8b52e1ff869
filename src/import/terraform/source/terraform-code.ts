import { groupBy } from '../../../model/maps';
import { unlessRefused } from '../../../model/refusal';
import { listed } from '../../../model/wording';
import type { Deployment } from '../../build/deployment';
import type { ImportReport } from '../../build/report';
import type { CodeClaim } from '../../code-readers';
import { textIn, type InputFile } from '../../files/input-file';
import { joinPath } from '../../files/paths';
import { Source } from '../../source';
import { handlerFor } from '../handlers';
import { readResources, scoped } from '../read-resources';
import { keeping, planBetween } from './changes';
import { bearsOnAccess, type DeclaredResource } from './declared';
import { evaluateFolder, whyUnknown, type Evaluated } from './evaluate-folder';
import { CONFIGURATION, DATA, EXAMPLE, isConfiguration, VARIABLES } from './file-names';
import { CodeFolder } from './folder';
import { VAR_FILE } from './variables';

const FORMAT = 'Terraform source';

function unknownsText({ type, address, unknowns }: DeclaredResource): string | undefined {
  const open = [...unknowns].filter(([path]) => bearsOnAccess(type, path));
  if (open.length === 0) return undefined;
  const paths = listed(open.map(([path]) => path));
  return `In ${address.replace(/\[(?:"(?:[^"\\]|\\.)*"|\d+)\]/g, '')}, ${paths} ${open.length > 1 ? 'are' : 'is'} not known. ${whyUnknown(open.map(([, values]) => values))}`;
}

/** The files of variables that were named, and the answers on which the code depends. */
const inputsOf = ({ variableFiles, files }: CodeFolder, { asked }: ImportReport): string[] => [
  ...[...files.values()].flatMap(({ name, isFound }) => (!isFound && VARIABLES.test(name) ? name : [])),
  ...variableFiles.map(({ name }) => name),
  ...asked.flatMap(({ key, answer }) =>
    answer !== undefined && (key.startsWith('set:') || key === 'target' || key === VAR_FILE)
      ? `${key}=${answer}`
      : [],
  ),
];

/** Files that were not given with their folder may be only some of it. */
function withDeployments(folder: CodeFolder, version: Evaluated, report: ImportReport): Evaluated {
  const kind = folder.isWithin('.') ? 'root' : 'file';
  const mayKeep = keeping(version);
  const unitOf = ({ root, file }: DeclaredResource): string => (kind === 'root' ? root : file);
  const deployments = new Map<string, Deployment>();
  for (const [unit, own] of groupBy(version.resources, unitOf))
    deployments.set(unit, {
      kind,
      file: folder.name,
      path: kind === 'root' ? joinPath(folder.name, unit) || '.' : (folder.files.get(unit)?.name ?? unit),
      inputs: inputsOf(folder, report),
      addresses: new Set(own.map(({ address }) => address)),
      mayKeep: (address) => mayKeep(address, own[0]?.root),
    });
  const resources = version.resources.map((each) => ({ ...each, deployment: deployments.get(unitOf(each)) }));
  return { ...version, resources };
}

/** The steps that take the code as applied. On top of an estate, that takes away what an apply would. */
export function appliedSource(name: string, { resources, blind }: Evaluated): Source {
  const source = new Source(name);
  source.formats.add(FORMAT);
  source.isCode = true;
  source.isEmptyList = blind.length === 0;
  const managed = resources.filter(({ isData }) => !isData);
  const notes = [
    ...blind,
    ...managed.flatMap((each) => {
      const text = each.isTentative ? undefined : unknownsText(each);
      return text === undefined ? [] : { file: each.file, line: each.line, text };
    }),
  ];
  source.each('names', notes, (builder, { text }) => builder.skip(text), false);
  for (const [type, ofType] of groupBy(managed, (each) => each.type)) {
    const { phase, retract } = handlerFor(type) ?? {};
    if (!retract || (phase !== 'grants' && phase !== 'relations')) continue;
    const overwrite = scoped((builder, resource) => void retract(builder, undefined, resource));
    source.each(
      phase,
      ofType,
      (builder, resource) => builder.hasBase && unlessRefused(() => overwrite(builder, resource)),
      false,
    );
  }
  readResources(source, resources);
  return source;
}

/** A folder's Terraform files. They are parsed once, and evaluated for each set of answers. */
export class TerraformCode extends Source {
  constructor(readonly folder: CodeFolder) {
    super(folder.name);
    this.formats.add(FORMAT);
    this.evaluate = function* (report: ImportReport) {
      return [
        appliedSource(folder.name, withDeployments(folder, yield* evaluateFolder(folder, report), report)),
      ];
    };
  }
}

const NOTHING: Evaluated = {
  resources: [],
  blind: [],
  azureWorkspaces: { all: [], modules: [] },
  modules: [],
  settings: new Map(),
  passedOver: new Map(),
  uncalled: new Map(),
  unsettled: [],
};

/** The first version as applied, and the plan that leads to the second. A missing one has no resources. */
export function* changeBetween(
  old: TerraformCode | undefined,
  now: TerraformCode | undefined,
  report: ImportReport,
): Generator<void, Source[]> {
  const before = old ? yield* evaluateFolder(old.folder, report) : NOTHING;
  const after = now ? yield* evaluateFolder(now.folder, report, old?.folder) : NOTHING;
  const [from = '', to = from] = [old?.file ?? now?.file, now?.file];
  // What the second version only looks up is there before it.
  const created = new Set(after.resources.flatMap(({ isData, values }) => (isData ? [] : values.text('id'))));
  const found = after.resources.filter(({ isData, values }) => isData && !created.has(values.text('id')));
  const change = new Source(to);
  change.formats.add(FORMAT);
  change.plan = planBetween(to, before, after);
  return [appliedSource(from, { ...before, resources: [...before.resources, ...found] }), change];
}

/** Takes the configuration, the files of variables, and the data files that the configuration names. */
export function claimTerraform(files: readonly InputFile[], unread: readonly InputFile[]): CodeClaim[] {
  const configurations = files.filter(isConfiguration);
  const text = configurations.map((file) => unlessRefused(() => textIn(file)) ?? '').join('\n');
  const hasBundle = files.some(({ name }) => /(?:^|\/)databricks\.ya?ml$/.test(name));
  const others = files.filter(({ name, isVariables }) => {
    const last = name.slice(name.lastIndexOf('/') + 1);
    if (isVariables) return !hasBundle || !last.endsWith('.json') || VARIABLES.test(last);
    if (CONFIGURATION.test(last) || VARIABLES.test(last) || EXAMPLE.test(last) || last.endsWith('.hcl'))
      return true;
    return DATA.test(last) && !hasBundle && (text.includes(`/${last}"`) || text.includes(`"${last}"`));
  });
  const source = new TerraformCode(new CodeFolder([...files, ...unread]));
  return [{ claimed: [...new Set([...configurations, ...others])], sources: [source] }];
}
