import { commit, type Committed } from './commit';
import { Editor } from './editor';
import { mapEditIds, replay, type Edit } from './edits';
import { ACCOUNT, isPrincipalId, type Id } from './entity';
import { bare, entityEdits } from './facts';
import { orRefusal, Refusal } from './refusal';
import type { Scenario } from './scenario';
import { TYPES } from './types';

export interface DraftChange {
  readonly label: string;
  /** What was asked for, also where it was so already. What follows from it is worked out each time. */
  readonly edits: readonly Edit[];
  readonly enabled: boolean;
}

/** A what-if draft as plain data. */
export interface DraftRecord {
  /** What both sides take as given and the scenario does not say, such as the state that a plan starts from. */
  readonly given?: readonly Edit[];
  readonly changes: readonly DraftChange[];
  /** What its plans do that no edit stands for. */
  readonly unseen?: readonly string[];
}

export interface Draft extends DraftRecord {
  /** The scenario with what is given. */
  readonly before: Scenario;
  /** That, with the enabled changes made. */
  readonly scenario: Scenario;
}

export const recordOf = ({ given, changes, unseen }: DraftRecord): DraftRecord => ({
  given,
  changes,
  unseen,
});

export const isBlank = (draft: DraftRecord | undefined): boolean =>
  !draft?.changes.length && !draft?.given?.length && !draft?.unseen?.length;

/** Whether answers are about anything but the scenario as it is saved. */
export const altersScenario = (draft: DraftRecord | undefined): boolean =>
  !!draft?.given?.length || !!draft?.changes.some(({ enabled }) => enabled);

export const draftChange = (label: string, edits: readonly Edit[]): DraftChange => ({
  label,
  edits: edits.filter(({ implied }) => !implied),
  enabled: true,
});

/** Makes the enabled changes as if only they had ever been asked for. */
export function commitChanges(scenario: Scenario, changes: readonly DraftChange[]): Committed {
  const editor = new Editor(scenario);
  const refusal = orRefusal(() => {
    for (const { edits, enabled } of changes) if (enabled) for (const edit of edits) editor.redo(edit);
  });
  return refusal instanceof Refusal
    ? { ok: false, problems: [{ id: ACCOUNT, message: refusal.message }] }
    : commit(scenario, editor.edits);
}

/** A change that is switched off still reserves its ids, so that later ones cannot take them. */
export function reserveIds(scenario: Scenario, changes: readonly DraftChange[]): Scenario {
  const absent = changes
    .flatMap((change) => (change.enabled ? [] : change.edits))
    .flatMap((edit) => (edit.op === 'add' && !scenario.find(edit.entity.id) ? bare(edit.entity) : []));
  if (absent.length === 0) return scenario;
  return replay(
    scenario,
    absent.flatMap((entity): Edit[] => [
      { op: 'add', entity },
      { op: 'remove', id: entity.id },
    ]),
  );
}

/** The changes with those switched off that cannot be made, and the version that the others lead to. */
export function fitted(
  before: Scenario,
  wanted: readonly DraftChange[],
): Pick<Draft, 'changes' | 'scenario'> {
  const whole = commitChanges(before, wanted);
  if (whole.ok) return { changes: wanted, scenario: reserveIds(whole.scenario, wanted) };
  let scenario = before;
  const changes = wanted.map((change) => {
    const committed = commitChanges(scenario, [change]);
    if (committed.ok) scenario = committed.scenario;
    return committed.ok ? change : { ...change, enabled: false };
  });
  return { changes, scenario: reserveIds(scenario, changes) };
}

/** A draft that was accepted before, on its scenario. */
export function draftOn(base: Scenario, record: DraftRecord): Draft {
  const before = record.given?.length ? replay(base, record.given) : base;
  return { ...recordOf(record), before, ...fitted(before, record.changes) };
}

/** `ids`, with a free id of `onto` for each entity that these edits add. */
export function withFreeIds(ids: ReadonlyMap<Id, Id>, edits: readonly Edit[], onto: Scenario): Map<Id, Id> {
  const all = new Map(ids);
  let [principal, other]: [number, number] = [onto.nextId('user'), onto.nextId('catalog')];
  for (const edit of edits)
    if (edit.op === 'add' && !all.has(edit.entity.id))
      all.set(edit.entity.id, (isPrincipalId(edit.entity.id) ? principal-- : other++) as Id);
  return all;
}

/** The edit on other ids, or nothing if it names one that has no counterpart. */
export function translated(edit: Edit, ids: ReadonlyMap<Id, Id>): Edit | undefined {
  let isWhole = true;
  const result = mapEditIds(edit, (id) => ids.get(id) ?? ((isWhole = false), id));
  return isWhole ? result : undefined;
}

/**
 * The changes as they apply to another scenario, in which the entities that they started from have the ids in
 * `kept`. What they create and that scenario already has is changed instead. What is about something gone is left out.
 */
export function carriedOver(
  changes: readonly DraftChange[],
  onto: Scenario,
  kept: ReadonlyMap<Id, Id>,
): DraftChange[] {
  const all = changes.flatMap(({ edits }) => edits);
  const ids = withFreeIds(kept, all, onto);
  const known = new Set(kept.values());
  for (const edit of all) {
    if (edit.op !== 'add' || TYPES[edit.entity.type].nameless) continue;
    const { id, type, name, parent } = edit.entity;
    const twin = ids.has(parent) ? onto.child(ids.get(parent)!, type, name) : undefined;
    if (twin && !known.has(twin.id)) ids.set(id, twin.id);
  }
  const unlessThere = (edit: Edit): Edit[] =>
    edit.op === 'add' && onto.find(edit.entity.id) && !known.has(edit.entity.id)
      ? entityEdits(bare(edit.entity), { ...edit.entity, unknown: undefined })
      : [edit];
  return changes.map((change) => {
    const left = change.edits.flatMap((edit) => translated(edit, ids) ?? []);
    const edits = left.flatMap(unlessThere);
    if (left.length === change.edits.length) return { ...change, edits };
    const remark = left.length > 0 ? 'in part' : 'no longer applies';
    return { label: `${change.label} (${remark})`, edits, enabled: change.enabled && left.length > 0 };
  });
}
