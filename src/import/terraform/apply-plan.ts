import type { ChangedWrite } from '../../analysis/review/changed-write';
import { commit } from '../../model/commit';
import { editedId, replay, type Edit } from '../../model/edits';
import type { EntityType, Id } from '../../model/entity';
import { factsBetween } from '../../model/facts';
import { ACCOUNT_PRINCIPALS } from '../../model/fields';
import { isUnmanaged } from '../../model/managers';
import { groupBy } from '../../model/maps';
import { Refusal } from '../../model/refusal';
import type { Scenario } from '../../model/scenario';
import { listed } from '../../model/wording';
import type { Builder } from '../build/builder';
import { editsBetween, finish } from '../build/finish';
import { placeText } from '../build/report';
import { foldSystemGroups } from '../build/system-groups';
import { admitHolders, clearMarks } from '../completeness';
import { PHASES } from '../source';
import { handlerFor, whyUnread } from './handlers';
import { inItsWorkspace } from './provider-workspace';
import type { ResourceChange, TerraformPlan } from './resources';
import { attributeChanges, outdatedNames, unknownLoss } from './unfollowed';

export interface PlannedChange {
  readonly label: string;
  readonly edits: readonly Edit[];
}

export interface AppliedPlan {
  readonly after: Scenario;
  /** Each is valid after those before it. */
  readonly changes: readonly PlannedChange[];
  /** What the plan does that `after` cannot show. Each counts as a difference. */
  readonly unseen: readonly string[];
  /** Between two versions of code. */
  readonly writes?: readonly ChangedWrite[];
}

/** Grants and memberships are deleted first, before another resource gives them again, and what they name last. */
function rank({ type, verb, after }: ResourceChange, replacesAny: boolean): number {
  // Code that stays must not undo what changes, but it does give again what a replacement has lost.
  if (verb === 'Enforce' && after?.isCode && !replacesAny) return -100;
  const phase = PHASES.indexOf(handlerFor(type)?.phase ?? 'names');
  const depth = ['databricks_catalog', 'databricks_schema'].indexOf(type);
  const place = phase * 3 + (depth < 0 ? 2 : depth);
  if (verb !== 'Delete') return place;
  return phase > PHASES.indexOf('objects') ? -place : 100 - place;
}

/** Gives what is left out of its effect. */
function applyChange(builder: Builder, change: ResourceChange): (string | void)[] {
  const { type, verb, before, after, address } = change;
  const handler = handlerFor(type);
  if (!handler) return [whyUnread(type)];
  const [count, doubts, skips] = [builder.editor.edits.length, builder.doubts.length, builder.skips.length];
  const { shown, rest } = attributeChanges(change);
  const left = [
    rest,
    verb === 'Enforce' && after?.isCode ? undefined : handler.retract?.(builder, before, after),
  ];
  if (verb === 'Enforce' && builder.editor.edits.length > count)
    builder.warn(
      `The plan does not change ${address}, but the estate has more there than it lists. Terraform removes that, or has already.`,
    );
  if (!after) return handler.remake ? left : [...left, unknownLoss(change)];
  if (verb === 'Replace') left.push(handler.remake?.(builder, after));
  handler.read(builder, after);
  handler.relate?.(builder, after);
  if (verb === 'Update' && shown.length === 0) return left;
  if (builder.doubts.length > doubts) left.push('Part of it is not known until it is applied.');
  // Such as an attribute that is cleared, and falls back to a default.
  if (verb === 'Update' && handler.phase === 'objects' && builder.editor.edits.length === count && !rest)
    left.push(`It changes ${listed(shown)}, whose effect on access is not followed.`);
  return [...left, ...builder.skips.slice(skips)];
}

function* run(
  builder: Builder,
  plans: readonly TerraformPlan[],
): Generator<void, { steps: PlannedChange[]; unseen: string[] }> {
  const steps: PlannedChange[] = [];
  const unseen = plans.flatMap((plan) => [...plan.unseen, ...outdatedNames(plan.changes)]);
  const ordered = plans.flatMap(({ file, changes }) => changes.map((change) => ({ file, change })));
  const replacesAny = ordered.some(({ change }) => change.verb === 'Replace');
  ordered.sort((a, b) => rank(a.change, replacesAny) - rank(b.change, replacesAny));
  for (const { file, change } of ordered) {
    const count = builder.editor.edits.length;
    builder.at = { file: change.file ?? file, line: change.line };
    builder.origins.isOn = change.file !== undefined;
    const label = `${change.verb} ${change.address}`;
    let left: (string | void)[];
    try {
      const resource = change.after ?? change.before;
      left = resource ? inItsWorkspace(builder, resource, () => applyChange(builder, change)) : [];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      builder.skip(error.message);
      left = [error.message];
    }
    const reasons = [...new Set(left.filter(Boolean))];
    if (reasons.length > 0 && change.verb !== 'Enforce')
      unseen.push(
        `${label}${change.file ? ` (${placeText({ file: change.file, line: change.line })})` : ''}: ${reasons.join(' ')}`,
      );
    if (builder.editor.edits.length > count) steps.push({ label, edits: builder.editor.edits.slice(count) });
    yield;
  }
  builder.origins.isOn = false;
  return { steps, unseen };
}

const NAMED_ONLY: readonly EntityType[] = [...ACCOUNT_PRINCIPALS, 'workspace'];

/**
 * What a plan names but does not create is there already, such as a catalog from another state. Without it in
 * "before", all access to it would read as gained. Gives roughly the scenario after the plans.
 */
export function* addWhatPlansAssume(
  builder: Builder,
  plans: readonly TerraformPlan[],
): Generator<void, Scenario> {
  builder.editor.settle();
  const trial = builder.next(builder.scenario, builder.report.silent());
  yield* run(trial, plans);
  trial.managers.write();
  let isInWorkspace = false;
  for (const [edit, place] of trial.history(({ op }) => op === 'add')) {
    if (edit.op !== 'add' || !builder.scenario.find(edit.entity.parent)) continue;
    const { id, type, name, implicit } = edit.entity;
    const last = trial.scenario.find(id);
    const isOthers = !!last && NAMED_ONLY.includes(type) && isUnmanaged(last);
    // A workspace comes with its groups and first folders.
    isInWorkspace = type === 'workspace' ? isOthers : isInWorkspace && !!implicit;
    if (!trial.stubs.has(id) && !isOthers && !isInWorkspace && type !== 'metastore') continue;
    builder.at = place;
    builder.editor.apply(edit);
    if (type === 'metastore') builder.securables.metastore(name);
    else if (type === 'workspace') builder.workspaces.named(name);
    else if (!isInWorkspace) builder.stubs.add(id);
  }
  return trial.scenario;
}

export const isBookkeeping = (edit: Edit): boolean =>
  'key' in edit && (edit.key === 'origins' || edit.key === 'managedBy');

/** Who manages a fact, and where it is written, is no change of its own. It goes with the change that gives the fact. */
function withBookkeeping(changes: readonly PlannedChange[], records: readonly Edit[]): PlannedChange[] {
  const keyOf = (edit: Edit): string => {
    const holder = 'item' in edit ? edit.item : edit;
    return `${editedId(edit)} ${'to' in holder ? holder.to : 'ref' in holder ? holder.ref : undefined}`;
  };
  const givers = new Map(
    changes.flatMap((change) => change.edits.map((edit) => [keyOf(edit), change] as const)),
  );
  const extras = groupBy(records, (edit) => givers.get(keyOf(edit)) ?? changes.at(-1));
  return changes.map((change) => ({ ...change, edits: [...change.edits, ...(extras.get(change) ?? [])] }));
}

export function* applyPlans(
  before: Scenario,
  plans: readonly TerraformPlan[],
  earlier: Builder,
  complete: boolean,
  /** The workspaces whose members are taken from who holds a right. */
  unstaffed: readonly Id[],
): Generator<void, AppliedPlan> {
  const builder = earlier.next(before);
  const { steps, unseen } = yield* run(builder, plans);
  const skips = builder.skips.length;
  yield* finish(builder);
  unseen.push(...new Set(builder.skips.slice(skips)));
  if (plans.some(({ changes }) => changes.some(({ verb }) => verb !== 'Enforce')))
    unseen.push(...builder.report.unfollowed.guesses);
  if (complete) clearMarks(builder.editor, builder.scenario.all());
  for (const id of unstaffed) if (builder.scenario.find(id)) admitHolders(builder.editor, id);
  for (const [id, key] of builder.doubts) if (builder.scenario.find(id)) builder.unknown(id, key);
  foldSystemGroups(builder);
  // A list that is taken apart and given again must be the very same, or a diff would look into it.
  const after = replay(before, editsBetween(before, builder.scenario));

  // A step that is not valid alone, such as one with a grant that Databricks refuses, goes mended into the last.
  const changes: PlannedChange[] = [];
  let current = before;
  for (const step of steps) {
    yield;
    const committed = commit(current, step.edits);
    if (!committed.ok) continue;
    current = committed.scenario;
    changes.push(step);
  }
  const rest = factsBetween(current, after);
  if (rest.every(isBookkeeping))
    return { after: changes.length > 0 ? after : before, changes: withBookkeeping(changes, rest), unseen };
  return { after, changes: [...changes, { label: 'Apply the rest of the plan', edits: rest }], unseen };
}
