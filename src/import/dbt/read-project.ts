import { sizeProblem } from '../../formats/scenario/limits';
import { orRefusal, Refusal, unlessRefused } from '../../model/refusal';
import { someOf } from '../../model/wording';
import { settingsIn } from '../bundle/project';
import type { CodeClaim } from '../code-readers';
import { holderOf, textIn, type InputFile } from '../files/input-file';
import { folderOf, joinPath } from '../files/paths';
import { JsonObject } from '../json/object';
import { parseDocuments } from '../json/parse';
import { Source } from '../source';
import { isConfiguration } from '../terraform/source/file-names';
import { isDbtProject } from './is-project';
import { isManifest, readManifest } from './read-manifest';
import { staleFiles } from './stale-files';

const MODELS = { 'model-paths': 'models' };
const FOLDERS = {
  ...MODELS,
  'macro-paths': 'macros',
  'snapshot-paths': 'snapshots',
  'seed-paths': 'seeds',
  'function-paths': 'functions',
};
const TARGET = { 'target-path': 'target' };
const NEVER_BUILT = {
  ...TARGET,
  'test-paths': 'tests',
  'analysis-paths': 'analyses',
  'log-path': 'logs',
  'packages-install-path': 'dbt_packages',
  'internal-packages-install-path': 'dbt_internal_packages',
};
const INSTALLED = /\/dbt_(?:internal_)?packages\//;
const MANIFEST = 'manifest.json';
const ADVICE = `Run \`dbt parse\`, so that the folder has an up-to-date target/${MANIFEST}.`;

const textOf = (file: InputFile | undefined): string => (file && unlessRefused(() => textIn(file))) ?? '';

/** One that cannot be read is left to the reader of other files, which says why. */
function documentOf(file: InputFile | undefined): JsonObject | undefined {
  if (!file || sizeProblem(file.content.length)) return undefined;
  const [first, second] = unlessRefused(() => [...parseDocuments(textIn(file))]) ?? [];
  return first?.value instanceof JsonObject && !second && isManifest(first.value) ? first.value : undefined;
}

function varsIn(file: InputFile): string {
  const settings = unlessRefused(() => settingsIn(file));
  if (!settings) return textOf(file);
  return ['vars', 'dispatch']
    .map((key) => (settings.get(key) ? JSON.stringify(settings.get(key)) : ''))
    .join('');
}

function claimOf(project: InputFile, files: readonly InputFile[]): CodeClaim {
  const home = folderOf(joinPath(project.name));
  const settings = orRefusal(() => settingsIn(project));
  const pathsOf = (folders: Readonly<Record<string, string>>): string[] =>
    Object.entries(folders)
      .flatMap(([key, usual]) =>
        settings instanceof Refusal || !settings.has(key) ? usual : settings.texts(key),
      )
      .map((path) => `${joinPath(home || '.', path)}/`);
  const within = (folders: Readonly<Record<string, string>>): InputFile[] => {
    const paths = pathsOf(folders);
    return files.filter(
      (file) => !isConfiguration(file) && paths.some((path) => joinPath(file.name).startsWith(path)),
    );
  };
  const [code, rest] = [[project, ...within(FOLDERS)], within(NEVER_BUILT)];
  // A folder further down may hold that of another environment.
  const manifest = rest.find(({ name }) => joinPath(name) === pathsOf(TARGET)[0] + MANIFEST);
  const document = documentOf(manifest);
  const varsFile = files.filter(({ name }) => joinPath(name) === joinPath(home || '.', 'vars.yml'));
  const vars = [project, ...varsFile, ...rest.filter(isDbtProject)].map(varsIn).join('');
  const source = new Source(project.name);
  source.formats.add('dbt project');
  source.once('names', undefined, (builder) => {
    const { entries, covered } = builder.report.unfollowed;
    if (!manifest) builder.skip(`A dbt project is read from its manifest. ${ADVICE}`);
    for (const { name } of [...code, ...rest]) if (name !== manifest?.name) covered.add(name);
    const pathOf = ({ name }: InputFile): string => joinPath(name).slice(home === '' ? 0 : home.length + 1);
    const models = within(MODELS).filter(({ name }) => name.endsWith('.sql'));
    const stale = document
      ? staleFiles(document, new Map(models.map((file) => [pathOf(file), textOf(file)])))
      : [];
    if (stale.length > 0) builder.skip(`The manifest does not match ${someOf(stale, String)}. ${ADVICE}`);
    const parts = code.filter(({ name }) => /\.(?:sql|py|ya?ml)$/.test(name));
    const key = `dbt ${settings instanceof Refusal ? '' : settings.text('name')}`;
    entries.set(`${key} vars`, {
      at: project.name,
      parts: new Map([['vars', vars]]),
      explain: () =>
        /\bvar\s*\(/.test(textOf(manifest)) && !/"compiled_(?:code|sql)":\s*"/.test(textOf(manifest))
          ? 'A change in its vars shows only in a compiled manifest. Run `dbt compile`.'
          : undefined,
    });
    entries.set(key, {
      at: project.name,
      parts: new Map([
        ...parts.map((file) => [pathOf(file), textOf(file)] as const),
        [MANIFEST, textOf(manifest)],
      ]),
      explain: (changed) =>
        manifest && changed.includes(MANIFEST)
          ? undefined
          : `A change in ${someOf(changed, String)} is in no manifest. ${ADVICE}`,
    });
  });
  if (!manifest || !document)
    return { claimed: [...code, ...rest.filter((file) => file !== manifest)], sources: [source] };
  const built = Object.assign(new Source(manifest.name), { holder: holderOf(manifest) });
  readManifest(built, document, vars);
  return { claimed: [...code, ...rest], sources: [source, built] };
}

/** A project's files are Jinja, not scripts. Only its manifest is read, so a change that is not in that counts. */
export const claimDbtProjects = (files: readonly InputFile[]): CodeClaim[] =>
  files
    .filter((file) => isDbtProject(file) && !INSTALLED.test(file.name))
    .map((project) => claimOf(project, files));
