import type { Engine } from '../../engine/engine';
import { bothBits } from '../../engine/evaluate/crowd';
import { Linker } from '../../engine/lists/links';
import type { ActionName } from '../../model/action-names';
import { ACCOUNT, type Id } from '../../model/entity';
import { groupBy } from '../../model/maps';
import { principalName, reference, uniqueName } from '../../model/names';
import { finished, type Progress } from '../../model/work';
import { actionKind } from '../../rules/actions';
import { argumentChanges } from './argument-changes';
import type { Cell } from './cells';
import { FOR_NONE } from './contact';
import { Comparison, type DiffFilter } from './comparison';
import { computeChanges } from './compute-changes';
import { DiffInquiry, staffedGroupsIn, versionWith } from './inquiry';
import { byGravity, linesOf, type DiffLine } from './lines';
import { cloudedChanges, factChanges, followed, showing, type OtherChange } from './other-changes';
import { protectionChanges } from './protection-changes';
import { recipientLines } from './recipients';
import { Seeds } from './seeds';
import { DIRECTIONS, type ChangeKind, type Patch } from './shifts';
import { ToldFacts } from './told-facts';
import { mayWorkUnseen, undecidedChanges } from './undecided';
import { passingRecipients } from './unlisted-shares';
import { unseenAudiences } from './unseen-audiences';

export type { Cell, ChangeKind, DiffFilter, DiffLine };

export interface Diff {
  /** The gravest first. */
  readonly lines: readonly DiffLine[];
  /** They count as differences too. */
  readonly otherChanges: readonly OtherChange[];
  /** The objects on which someone's answer moves towards a denial, with the action. */
  narrowed(): Iterable<readonly [object: Id, action: ActionName]>;
}

export const isEmptyDiff = ({ lines, otherChanges }: Pick<Diff, 'lines' | 'otherChanges'>): boolean =>
  lines.length === 0 && otherChanges.length === 0;

/** Whether an entity bears on the objects that the filter leaves. */
function bearing({ versions, filter, after }: DiffInquiry): (id: Id) => boolean {
  const { object, data } = filter;
  const roots = data ? [...data.objects] : object === undefined ? undefined : [object];
  if (!roots) return () => true;
  const footingIn = ({ stages }: Engine): Set<Id> => Linker.of(stages).footing(roots);
  let footings: Set<Id>[] | undefined;
  return (id) =>
    (footings ??= versions.map(footingIn)).some((ids) => {
      const entity = after.scenario.find(id);
      return ids.has(id) || (entity?.type === 'column' && ids.has(entity.parent));
    });
}

/** Whether the filter leaves an action whose outcome a filter, a mask or another identity can change. */
function touchesData(inquiry: DiffInquiry): boolean {
  const kinds = inquiry.types.flatMap((type) =>
    inquiry.demandsOn(type).map(({ name }) => actionKind(type, name)),
  );
  return kinds.some((kind) => kind === 'read' || kind === 'write' || kind === 'run');
}

function* unlisted(
  inquiry: DiffInquiry,
  isWanted: (id: Id) => boolean,
  isShown: (id: Id) => boolean,
  hasLines: boolean,
  facts: ToldFacts,
): Generator<Progress | undefined, OtherChange[]> {
  const told = touchesData(inquiry)
    ? [
        ...(yield* protectionChanges(inquiry, isWanted, facts)).map(followed),
        ...unseenAudiences(inquiry, isWanted).map(followed),
        ...passingRecipients(inquiry, isWanted).map(followed),
        ...factChanges(inquiry, isWanted, isShown, facts),
      ]
    : [];
  told.push(...cloudedChanges(inquiry, isWanted, isShown, facts).map(followed));
  // "No difference" is a claim about every question, so the search is thorough where nothing has shown yet.
  const isThorough = !hasLines && told.length === 0;
  const byCompute = yield* computeChanges(inquiry, isThorough);
  const byArguments = yield* argumentChanges(inquiry, isThorough && byCompute.length === 0);
  return [...told, ...[...byCompute, ...byArguments].map(followed)];
}

function* compared(
  inquiry: DiffInquiry,
  patches: Patch[],
): Generator<Progress | undefined, Omit<Diff, 'narrowed'>> {
  const { seeds, filter, people } = inquiry;
  yield* inquiry.compare(patches, people, bothBits(people, seeds.principals), filter);
  const lines = [...(yield* linesOf(inquiry, patches)), ...(yield* recipientLines(inquiry))].sort(byGravity);
  const [isWanted, isShown] = [bearing(inquiry), showing(inquiry, patches)];
  let isOpen = inquiry.isUndecided || (lines.length === 0 && mayWorkUnseen(inquiry, isWanted));
  const told = new ToldFacts(inquiry);
  const others = yield* unlisted(inquiry, isWanted, isShown, lines.length > 0 || isOpen, told);
  // It may be only with compute or arguments that an answer is unknown.
  isOpen ||= inquiry.isUndecided && lines.length + others.length === 0;
  return {
    lines,
    otherChanges: [
      ...(filter.data?.changes ?? []).map(followed),
      ...others,
      ...(isOpen ? undecidedChanges(inquiry, lines, told, isWanted, isShown) : []).map(followed),
    ],
  };
}

function* narrowedIn(patches: readonly Patch[]): Generator<readonly [Id, ActionName]> {
  for (const { objects, changes, exceptions } of patches)
    for (const some of [{ objects, changes }, ...exceptions])
      for (const { action, moved } of some.changes)
        if (DIRECTIONS.some(({ widens }, at) => !widens && moved[at]))
          for (const id of some.objects) yield [id, action];
}

/**
 * The difference in access between two versions of one scenario (see `align`). The lines cover every action that
 * needs no argument, in every workspace, without compute, unless the filter says otherwise. It pauses often.
 */
export function* diffInSlices(
  before: Engine,
  after: Engine,
  filter: DiffFilter = {},
): Generator<Progress | undefined, Diff> {
  const seeds = yield* Seeds.between(before, after);
  const patches: Patch[] = [];
  const narrowed = (): Iterable<readonly [Id, ActionName]> => narrowedIn(patches);
  if (seeds.edited.size === 0) return { lines: [], otherChanges: [], narrowed };
  const found = yield* compared(new DiffInquiry(before, after, seeds, filter), patches);
  if (!isEmptyDiff(found) || filter.isOfPresentMembers) return { ...found, narrowed };
  // A question may be put about a group itself, whose answer can change while its members have other routes.
  const ofGroups = yield* compared(new DiffInquiry(before, after, seeds, filter, staffedGroupsIn), []);
  const otherChanges = [
    ...ofGroups.lines.map(({ summary }) => followed(`${summary}.`)),
    ...ofGroups.otherChanges,
  ];
  return {
    lines: [],
    otherChanges: otherChanges.map((each) => ({
      ...each,
      text: `Only for a member with no other route: ${each.text}`,
    })),
    narrowed,
  };
}

const FEW_OBJECTS = 64;

/** Whether there is any difference. One mostly shows on or in what was edited, and then nothing else is looked at. */
export function* hasDifference(
  before: Engine,
  after: Engine,
  filter: Pick<DiffFilter, 'isOfPresentMembers'>,
): Generator<Progress | undefined, boolean> {
  const seeds = yield* Seeds.between(before, after);
  const inquiry = new DiffInquiry(before, after, seeds, filter);
  const comparison = new Comparison(
    inquiry.versions,
    bothBits(inquiry.people, seeds.principals),
    inquiry.impact,
    {},
  );
  const { scenario } = after;
  const near = new Set([...seeds.forSome].filter((id) => id !== ACCOUNT));
  for (const id of near)
    for (const child of near.size < FEW_OBJECTS ? scenario.children(id).slice(0, FEW_OBJECTS / 8) : [])
      near.add(child.id);
  const reached = [...near].filter((id) => inquiry.impact.directlyOn(id) !== FOR_NONE);
  for (const [type, ids] of groupBy(reached, (id) => scenario.get(id).type))
    for (const patch of comparison.patches(
      type,
      ids,
      inquiry.types.includes(type) ? inquiry.demandsOn(type) : [],
    ))
      if (patch?.changes.length && patch.exceptions.length === 0) return true;
  // An answer that is unknown in both versions may differ, and a diff says so.
  return comparison.undecided || !isEmptyDiff(yield* diffInSlices(before, after, filter));
}

export const diff = (before: Engine, after: Engine, filter?: DiffFilter): Diff =>
  finished(diffInSlices(before, after, filter));

export interface DiffRow {
  readonly change: ChangeKind;
  readonly who: string;
  readonly action: ActionName;
  readonly object: string;
  /** Empty where there is none. */
  readonly workspace: string;
}

/** Every single answer that differs, in names. There can be hundreds of millions, so stream them. */
export function* diffRows(
  before: Engine,
  after: Engine,
  lines: readonly DiffLine[],
): Generator<DiffRow, void> {
  const write = (id: Id, as: typeof reference): string => {
    const scenario = versionWith(before, after, id);
    return as(scenario, scenario.get(id));
  };
  for (const line of lines)
    for (const cell of line.cells()) {
      const names = cell.principals.map((id) => write(id, principalName));
      const workspace = cell.workspace === undefined ? '' : write(cell.workspace, uniqueName);
      for (const id of cell.objects) {
        const object = write(id, reference);
        for (const who of names) yield { change: cell.kind, who, action: cell.action, object, workspace };
      }
    }
}
