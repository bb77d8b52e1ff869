import { alignInSlices } from '../../analysis/diff/align';
import { editsFor } from '../../model/editor';
import { replay, setEdit } from '../../model/edits';
import type { Id } from '../../model/entity';
import { factsBetween } from '../../model/facts';
import { Refusal } from '../../model/refusal';
import type { Scenario } from '../../model/scenario';
import type { Work } from '../../model/work';
import { ImportReport } from '../build/report';
import { admitHolders } from '../completeness';
import { readAnything, runImport, type Imported, type ImportOptions } from '../run-import';
import type { Source } from '../source';
import { isBookkeeping, type AppliedPlan } from '../terraform/apply-plan';
import { changeBetween, TerraformCode } from '../terraform/source/terraform-code';
import { changedWrites } from './changed-writes';
import { givenByHand, leftBehind } from './drift';
import { withNamedBy } from './only-named';
import type { ComparedFiles } from './sides';
import {
  changedData,
  isRewrittenBy,
  newRemovals,
  noteText,
  skipsOf,
  uncomparableBodies,
  unfollowedChanges,
} from './unfollowed';

/** Two sides as a plan from one to the other. `scenario` is the first. */
export interface ComparedSides extends Imported {
  readonly plan: AppliedPlan;
  /** Where code is compared with an estate: what that gives beyond the code. */
  readonly byHand: readonly string[];
}

const NOTHING_IN_IT = 'It holds no scenario, snapshot, export or code that Grantlab reads.';

const resultOf = ({ scenario, plan }: Imported): Scenario => plan?.after ?? scenario;

/** Those of an earlier import would pass for the code's own. */
const withoutOrigins = (estate: Scenario): Scenario =>
  replay(
    estate,
    estate.all().flatMap(({ id, origins }) => (origins ? setEdit(id, 'origins', undefined) : [])),
  );

/** Without part of a side, a difference would be wrong and not look it. */
function* imported(name: string, sources: readonly Source[], options: ImportOptions): Work<Imported> {
  const result = yield* runImport(sources, options);
  const { writes } = result.unfollowed;
  const isUnread = result.files.some(
    ({ file, outcome }) => outcome === 'unread' && !writes.some(({ at }) => at.startsWith(`${file}:`)),
  );
  if (!isUnread && (readAnything(result) || writes.length > 0 || sources.some(({ isCode }) => isCode)))
    return result;
  const causes = skipsOf(result).map(noteText);
  throw new Refusal([`${name} could not be read.`, ...(causes.length > 0 ? causes : [NOTHING_IN_IT])]);
}

function* joined(
  first: Imported,
  second: Imported,
  [earlier, later]: readonly [Scenario, Scenario],
  label: string,
  told: readonly string[],
): Work<ComparedSides> {
  const ids = new Map<Id, Id>();
  const aligned = yield* alignInSlices(earlier, later, ids);
  const unstaffed = new Set([...first.unstaffed, ...second.unstaffed.flatMap((id) => ids.get(id) ?? [])]);
  // Nobody joins or leaves a workspace by being given a right.
  const staffed = (scenario: Scenario): Scenario =>
    replay(
      scenario,
      editsFor(scenario, (editor) => {
        for (const id of unstaffed)
          for (const version of scenario.find(id) ? [earlier, aligned] : [])
            admitHolders(editor, id, version);
      }),
    );
  const [before, after] = [staffed(earlier), staffed(aligned)];
  const unseen = [...told, ...newRemovals(first, second, before, ids)];
  const edits = factsBetween(before, after);
  const distinct = <T>(items: readonly T[], keyOf: (item: T) => string): T[] => [
    ...new Map(items.map((item) => [keyOf(item), item])).values(),
  ];
  return {
    scenario: before,
    base: first.base,
    plan: { after, changes: edits.every(isBookkeeping) ? [] : [{ label, edits }], unseen },
    files: distinct([...first.files, ...second.files], ({ file }) => file),
    notes: distinct([...first.notes, ...second.notes], noteText),
    asked: distinct([...first.asked, ...second.asked], ({ key }) => key),
    unfollowed: second.unfollowed,
    onlyNamed: first.onlyNamed,
    addresses: second.addresses,
    unstaffed: first.unstaffed,
    byHand: [],
  };
}

const withUnseen = (compared: ComparedSides, more: readonly string[]): ComparedSides => ({
  ...compared,
  plan: { ...compared.plan, unseen: [...compared.plan.unseen, ...more] },
});

/** Terraform goes from one version to the other as a plan would, so what leaves the code is taken away. */
function* compareVersions(
  before: ComparedFiles,
  after: ComparedFiles,
  options: ImportOptions,
): Work<ComparedSides> {
  const [old, now] = [before, after].map(({ sources }) =>
    sources.find((each) => each instanceof TerraformCode),
  );
  const [oldRest = [], newRest = []] = [before, after].map(({ sources }) =>
    sources.filter((each) => !(each instanceof TerraformCode)),
  );
  for (const source of [...oldRest, ...newRest]) source.isInRepository = source.isOptional;
  const report = new ImportReport(options.answers);
  const terraform = (old ?? now) ? yield* changeBetween(old, now, report) : [];
  const first = yield* imported(before.name, [...terraform, ...oldRest], options);
  const asked = [
    ...report.asked,
    ...first.asked.filter(({ key }) => !report.asked.some((each) => each.key === key)),
  ];
  if (first.plan && oldRest.length + newRest.length === 0)
    return { ...first, plan: first.plan, asked, byHand: [] };
  const leftovers = oldRest.flatMap((source) => source.leftovers?.() ?? []);
  const second = yield* imported(after.name, [...terraform, ...leftovers, ...newRest], {
    ...options,
    earlier: first.unfollowed,
  });
  const read = [
    { files: before.files, read: first },
    { files: after.files, read: second },
  ] as const;
  const written = changedWrites(first.unfollowed.writes, second.unfollowed.writes, changedData(...read));
  const unseen = [
    ...new Set([...written.unseen, ...(second.plan?.unseen ?? []), ...unfollowedChanges(...read)]),
  ];
  const moved = new Set([...first.unfollowed.moved, ...second.unfollowed.moved]);
  const versions = [
    withNamedBy(second, first.scenario, moved, options.complete),
    withNamedBy(first, resultOf(second), moved, options.complete),
  ] as const;
  const compared = yield* joined({ ...first, asked }, second, versions, `Deploy ${after.name}`, unseen);
  const { scenario, plan } = compared;
  return withUnseen({ ...compared, plan: { ...plan, writes: written.writes } }, [
    ...leftBehind(first.scenario, plan.after),
    ...uncomparableBodies(scenario, plan.after),
  ]);
}

/** What an apply of the code would do to an estate. All that cannot be followed counts, as it may differ. */
export function* compareWithEstate(
  estate: Imported,
  code: ComparedFiles,
  options: ImportOptions,
): Work<ComparedSides> {
  const real = resultOf(estate);
  const applied = yield* imported(code.name, code.sources, {
    ...options,
    base: withoutOrigins(options.base ?? real),
  });
  const before = withNamedBy(applied, real, applied.unfollowed.moved, options.complete);
  const compared = yield* joined(estate, applied, [before, resultOf(applied)], `Apply ${code.name}`, [
    ...skipsOf(applied).map(noteText),
    ...applied.unfollowed.guesses,
  ]);
  const { after } = compared.plan;
  return {
    ...withUnseen(compared, uncomparableBodies(compared.scenario, after, isRewrittenBy(applied, after))),
    byHand: givenByHand(real, after, applied.addresses),
  };
}

/** `options.base` is the estate that both sides add to. A scenario file stands by itself. */
export function* compareSides(
  before: ComparedFiles,
  after: ComparedFiles,
  options: ImportOptions,
): Work<ComparedSides> {
  if (before.isCode && after.isCode)
    return yield* compareVersions(before, after, {
      ...options,
      base: options.base && withoutOrigins(options.base),
    });
  const [plain, other] = before.isCode ? [after, before] : [before, after];
  const first = yield* imported(plain.name, plain.sources, options);
  if (!other.isCode) {
    const second = yield* imported(other.name, other.sources, options);
    const unseen = [first, second].flatMap((side) => side.plan?.unseen ?? []);
    return yield* joined(first, second, [resultOf(first), resultOf(second)], `Go to ${other.name}`, unseen);
  }
  const isScenario = plain.sources.some(({ scenario }) => scenario);
  const drift = yield* compareWithEstate(first, other, {
    ...options,
    base: isScenario ? options.base : undefined,
  });
  if (other === after) return drift;
  const { scenario, plan } = drift;
  const changes = [{ label: `Go to ${plain.name}`, edits: factsBetween(plan.after, scenario) }];
  return { ...drift, scenario: plan.after, plan: { ...plan, after: scenario, changes } };
}
