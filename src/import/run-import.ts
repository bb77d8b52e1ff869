import { lineageEdits } from '../analysis/usage/lineage';
import type { Usage } from '../analysis/usage/usage';
import { replay, type Edit } from '../model/edits';
import type { Id } from '../model/entity';
import { ACCOUNT_PRINCIPALS } from '../model/fields';
import { isUnmanaged } from '../model/managers';
import { Refusal } from '../model/refusal';
import type { Scenario } from '../model/scenario';
import { finished, type Progress, type Work } from '../model/work';
import { Builder } from './build/builder';
import { editsBetween, finish } from './build/finish';
import { ImportReport, type AskedImportQuestion, type ImportAnswers, type Note } from './build/report';
import { foldSystemGroups } from './build/system-groups';
import type { UnfollowedCode } from './build/unfollowed';
import { admitHolders, clearMarks, listsNoMembers } from './completeness';
import { SourceReader } from './read-sources';
import type { Source } from './source';
import { addWhatPlansAssume, applyPlans, type AppliedPlan } from './terraform/apply-plan';
import { usageAmong, usageRowsIn } from './usage/sources';

export interface ImportOptions {
  /** The scenario to merge into. A scenario file among the sources takes its place. */
  readonly base?: Scenario;
  readonly answers?: ImportAnswers;
  /** Treat what was imported as all there is. */
  readonly complete?: boolean;
  /** Let no list replace an older one, as for an export of only some rows. */
  readonly addsOnly?: boolean;
  /** Of the version of the same code that counts as applied. */
  readonly earlier?: UnfollowedCode;
}

export interface FileRead {
  readonly file: string;
  readonly formats: readonly string[];
  /** Rows, statements, records or resources. */
  readonly read: number;
  /** What a folder holds besides exports is passed over, and that is no failure. */
  readonly outcome: 'read' | 'unread' | 'passed over';
  /** Its place among the files matters. */
  readonly isScript: boolean;
}

export interface Imported {
  /** With a plan, the estate before it. */
  readonly scenario: Scenario;
  /** What it was built on, which is empty for a new scenario. */
  readonly base: Scenario;
  /** The files are dated, and speak of a catalog that the base has. */
  readonly isAboutBase?: boolean;
  readonly plan?: AppliedPlan;
  /** It is no part of the scenario, which takes from it only what code reads and writes. */
  readonly usage?: Usage;
  readonly lineage?: readonly Edit[];
  readonly files: readonly FileRead[];
  readonly notes: readonly Note[];
  readonly asked: readonly AskedImportQuestion[];
  readonly unfollowed: UnfollowedCode;
  /** What the files name, and the base lacks, although no code makes them. */
  readonly onlyNamed: ReadonlySet<Id>;
  /** Those of the Terraform and bundle resources that were read. */
  readonly addresses: ReadonlySet<string>;
  /** The workspaces that list no members and were treated as complete, so that whoever holds a right is one. */
  readonly unstaffed: readonly Id[];
}

export const readAnything = ({ files }: Imported): boolean => files.some(({ read }) => read > 0);

/** The merge as one list of edits, and so one undo step. */
export const mergeEdits = ({ base, scenario }: Imported): Edit[] => editsBetween(base, scenario);

function baseAmong(sources: readonly Source[]): Scenario | undefined {
  const [first, second] = sources.filter(({ scenario }) => scenario);
  if (first && second)
    throw new Refusal(
      `${first.file} and ${second.file} are both scenarios. Files can be merged into only one.`,
    );
  return first?.scenario;
}

const REPORT_EVERY = 500;

function* evaluated(given: readonly Source[], report: ImportReport): Generator<Progress, Source[]> {
  const sources: Source[] = [];
  for (const source of given) {
    const work = source.evaluate?.(report);
    let step = work?.next();
    for (let done = 0; step && !step.done; step = work?.next())
      if (++done % REPORT_EVERY === 0) yield { done: 0, total: 1, label: `Evaluating ${source.file}` };
    sources.push(...(step?.value ?? [source]));
  }
  return sources;
}

function* reporting<T>(work: Work<T>): Generator<Progress, T> {
  let progress: Progress = { done: 0, total: 1 };
  for (let step = work.next(); ; step = work.next()) {
    if (step.done) return step.value;
    yield (progress = step.value ?? progress);
  }
}

/** Turns recognised files into a scenario. It yields often, so that the caller can show progress or stop. */
export function* runImport(
  given: readonly Source[],
  options: ImportOptions = {},
): Generator<Progress, Imported> {
  const report = new ImportReport(options.answers, options.earlier);
  const sources = yield* evaluated(given, report);
  const usage = yield* reporting(usageAmong(sources, report));
  const builder = new Builder(baseAmong(sources) ?? options.base, report);
  const reader = new SourceReader(builder, sources, !!options.addsOnly);
  // Checking and reporting take about as long again as reading.
  const total = Math.ceil(
    1.5 * sources.flatMap(({ steps }) => steps).reduce((sum, { size }) => sum + size, 0),
  );
  let done = 0;
  function* tracked<T>(work: Generator<void, T>, label?: string): Generator<Progress, T> {
    for (let step = work.next(); ; step = work.next()) {
      if (step.done) return step.value;
      if (++done % REPORT_EVERY === 0)
        yield { done: Math.min(done, total), total, label: label ?? `Reading ${reader.file}` };
    }
  }

  yield* tracked(reader.read());
  const plans = sources.flatMap(({ plan }) => plan ?? []);
  const planned =
    plans.length > 0 ? yield* tracked(addWhatPlansAssume(builder, plans), 'Reading the plan') : undefined;
  yield* tracked(finish(builder), 'Checking');
  // Where code says that there is more, nobody can say that there is not.
  const kept = sources.some(({ isCode }) => isCode) ? builder.doubts : [];
  const unstaffed = options.complete
    ? builder.scenario
        .ofType('workspace')
        .filter(listsNoMembers)
        .map(({ id }) => id)
    : [];
  if (options.complete) clearMarks(builder.editor, builder.scenario.all());
  for (const id of planned ? unstaffed : []) admitHolders(builder.editor, id, planned);
  for (const [id, key] of kept) if (builder.scenario.find(id)) builder.unknown(id, key);
  yield* tracked(reader.record(), 'Checking');
  foldSystemGroups(builder);
  const read = builder.scenario.fork();
  const lineage = usage && (yield* reporting(lineageEdits(read, usage, options.complete)));
  const scenario = lineage ? replay(read, lineage) : read;
  const plan =
    plans.length > 0
      ? yield* tracked(
          applyPlans(scenario, plans, builder, !!options.complete, unstaffed),
          'Applying the plan',
        )
      : undefined;

  // An import that goes on without the scenario it was to be merged into would look like that scenario emptied.
  const isVoid = sources.some(({ isBrokenBase }) => isBrokenBase);
  const files = sources.map((source): FileRead => {
    const { file, formats, plan, isOptional, isCode } = source;
    const own = plan ? plan.changes.length || 1 : Number(!!source.scenario) + usageRowsIn(source);
    const read = isVoid ? 0 : own + (reader.counts.get(source) ?? 0);
    const isScript = read > 0 && source.steps.some(({ phase }) => phase === 'scripts');
    const outcome = read > 0 || source.isEmptyList ? 'read' : isOptional || isCode ? 'passed over' : 'unread';
    return { file, formats: [...formats], read, outcome, isScript };
  });
  return {
    scenario,
    base: builder.base,
    isAboutBase: reader.isDated && builder.base.idsOf('catalog').some((id) => builder.said.named.has(id)),
    plan,
    usage,
    lineage,
    files,
    notes: report.notes,
    asked: report.asked,
    unfollowed: report.unfollowed,
    addresses: builder.managers.addresses,
    unstaffed,
    onlyNamed: new Set([
      ...builder.stubs,
      ...scenario
        .ofType(...ACCOUNT_PRINCIPALS, 'metastore', 'workspace', 'hiveCatalog')
        .flatMap((each) => (isUnmanaged(each) && !builder.base.find(each.id) ? each.id : [])),
    ]),
  };
}

/** For callers with nobody to show progress to. */
export const importNow = (sources: readonly Source[], options?: ImportOptions): Imported =>
  finished(runImport(sources, options));
