import { orRefusal, Refusal } from '../../model/refusal';
import type { ImportReport } from '../build/report';
import type { CodeClaim } from '../code-readers';
import { holderOf, type InputFile } from '../files/input-file';
import { folderOf, joinPath } from '../files/paths';
import { libraryOf } from '../scripts/library';
import { Source } from '../source';
import { addDeployment } from './deploy';
import { isBundleRoot } from './is-bundle';
import { defaultTarget, Folder, loadProject, settingsIn, targetsOf, type Project } from './project';
import { notePython } from './python-resources';
import { referenceIn, type VariableSources } from './references';
import { resolveBundle } from './resolve';
import { BundleProblem, Settings } from './settings';
import { doubtHost, noteTargets } from './unfollowed';

const ALL = 'all';
const homeOf = ({ root }: Project): string => folderOf(joinPath(root.name));
const overridesOf = (project: Project): InputFile[] =>
  project.folder
    .under(homeOf(project))
    .filter((path) => /(?:^|\/)variable-overrides[^/]*\.json[^/]*$/.test(path))
    .flatMap((path) => project.folder.file(path) ?? []);

function variableSources(
  project: Project,
  target: string,
  given: readonly InputFile[],
  report: ImportReport,
): VariableSources {
  const own = project.folder.file(
    joinPath(homeOf(project), '.databricks/bundle', target, 'variable-overrides.json'),
  );
  const overrides = new Settings(project.settings.place);
  for (const file of [...(own ? [own] : []), ...given])
    for (const [name, value] of settingsIn(file)) overrides.set(name, value);
  const files = overridesOf(project)
    .map((file) => orRefusal(() => settingsIn(file)))
    .filter((each) => each instanceof Settings);
  const targets =
    project.settings
      .object('targets')
      ?.sections()
      .map(([, each]) => each.object('variables')) ?? [];
  function examples(name: string): string[] {
    const values = [
      ...targets.map((each) => each?.object(name)?.text('default')),
      ...files.map((each) => each.text(name)),
    ];
    return [
      ...new Set(
        values.flatMap((value) =>
          value === undefined || referenceIn(value) || value.includes('://') ? [] : value,
        ),
      ),
    ];
  }
  return { report, overrides, examples };
}

function chooseTarget(
  project: Project,
  all: readonly Project[],
  source: Source,
  report: ImportReport,
): string {
  const names = targetsOf(project);
  const fallback = defaultTarget(project) ?? names[0] ?? '';
  const choices = [...new Set(all.flatMap(targetsOf))];
  if (choices.length > 1)
    report.ask({ key: 'target', label: 'Target', fallback, choices, hint: 'The one that is deployed.' });
  const answer = report.answer('target');
  if (answer === undefined && defaultTarget(project) === undefined)
    source.once('names', undefined, (builder) =>
      builder.guess(`No one target is the default, so ${fallback} is read.`),
    );
  if (answer === undefined || names.includes(answer)) return answer ?? fallback;
  // Otherwise a slip would read nothing on either side of a diff, and pass as no difference.
  if (!choices.includes(answer))
    throw new Refusal(`${project.root.name} has no target ${answer}. It has ${names.join(', ')}.`);
  throw new BundleProblem(
    project.settings.placeOf('targets'),
    `This bundle has no target ${answer}. It has ${names.join(', ')}.`,
  );
}

function deployed(
  project: Project,
  all: readonly Project[],
  variables: readonly InputFile[],
  report: ImportReport,
): Source {
  const source = new Source(project.root.name);
  source.formats.add('bundle');
  source.isCode = true;
  source.holder = holderOf(project.root);
  const problems = [...project.problems];
  const { settings } = project;
  if (settings.has('python') || settings.object('experimental')?.has('python'))
    problems.push(
      new BundleProblem(
        settings.placeOf(settings.has('python') ? 'python' : 'experimental'),
        'Python defines or changes resources here. It is not run, so no list is known in full. Import the output of `databricks bundle validate -o json`.',
      ),
    );
  const python = settings.object('python') ?? settings.object('experimental')?.object('python');
  if (python) notePython(report, project, homeOf(project), python);
  try {
    const target = chooseTarget(project, all, source, report);
    const hint =
      'They own what is created, and development names hold theirs. With no answer, that stays unknown.';
    const deployer = report.ask({ key: 'run-by', label: 'Who deploys', fallback: '', hint }) || undefined;
    const bundle = resolveBundle(
      project,
      target,
      deployer,
      variableSources(project, target, variables, report),
    );
    addDeployment(source, bundle, problems.length === 0);
    source.once('names', undefined, (builder) => {
      libraryOf(builder).hosts.set(homeOf(project), bundle.host);
      doubtHost(builder, project, bundle, target);
    });
    noteTargets(report, project, bundle, target);
    if (problems.length === 0) for (const { name } of project.files) report.unfollowed.covered.add(name);
  } catch (error) {
    if (!(error instanceof BundleProblem)) throw error;
    problems.push(error);
  }
  for (const { place, message } of problems)
    source.once('names', undefined, (builder) => {
      builder.at = place;
      builder.skip(message);
    });
  return source;
}

/** Each bundle among the files, with those that it includes. */
export function claimBundles(files: readonly InputFile[], unread: readonly InputFile[]): CodeClaim[] {
  const folder = new Folder([...files, ...unread]);
  const projects = files.filter(isBundleRoot).map((root) => loadProject(root, folder));
  const included = new Set(projects.flatMap((project) => project.files.slice(1)));
  const roots = projects.filter(({ root }) => !included.has(root));
  const variables = files.filter(
    ({ isVariables, name }) => isVariables && /(?<!\.tfvars)\.(?:json|ya?ml)$/.test(name),
  );
  return roots.map((project) => {
    const source = new Source(project.root.name);
    source.evaluate = function* (report) {
      const query = { key: 'bundle', label: 'Bundle', fallback: ALL, choices: [ALL, ...roots.map(homeOf)] };
      const chosen =
        roots.length > 1 ? report.ask({ ...query, hint: 'Bundles are deployed side by side.' }) : ALL;
      const isChosen = (each: Project): boolean =>
        chosen === ALL || `/${homeOf(each)}`.endsWith(`/${joinPath(chosen)}`);
      if (!roots.some(isChosen)) source.skip(undefined, `No bundle is in ${chosen}.`);
      yield;
      return isChosen(project)
        ? [deployed(project, roots.filter(isChosen), variables, report)]
        : roots.some(isChosen)
          ? []
          : [source];
    };
    const definitions = folder
      .under(homeOf(project))
      .filter((path) => /\.(?:lvdash|geniespace|dbalert)\.json$/.test(path));
    return {
      claimed: [
        ...project.files,
        ...overridesOf(project),
        ...variables,
        ...definitions.flatMap((path) => folder.file(path) ?? []),
      ],
      sources: [source],
    };
  });
}
