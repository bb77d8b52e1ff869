import { describeEdit, describeEdits, restatesDefault } from '../../analysis/edits/sentences';
import { draftChange, type DraftChange } from '../../model/draft';
import { Editor } from '../../model/editor';
import { editedId, type Edit } from '../../model/edits';
import type { Page } from '../../model/page';
import { Refusal } from '../../model/refusal';
import { Scenario } from '../../model/scenario';
import type { ChangeResult, Session } from '../session';

export const unseen = ({ draft }: Session): readonly string[] => draft?.unseen ?? [];

const MOST_PARTS = 200;
/** These say where facts come from, and come with most changes of a plan. */
const UNTOLD: readonly string[] = ['unknown', 'managedBy', 'origins', 'imports'];

/** What is only made with something else, such as a workspace's own groups, stays with it. */
function partsOf(edits: readonly Edit[]): Edit[][] {
  const parts: Edit[][] = [];
  for (const edit of edits) {
    const last = parts.at(-1);
    const [first] = last ?? [];
    const follows =
      edit.op === 'add'
        ? edit.entity.implicit
        : (first?.op === 'add' && editedId(first) === edit.id && edit.op === 'set') ||
          ('key' in edit && UNTOLD.includes(edit.key) && first !== undefined && editedId(first) === edit.id);
    if (last && follows) last.push(edit);
    else parts.push([edit]);
  }
  return parts;
}

type RedoneChange = readonly [change: DraftChange, before: Scenario, edits: readonly Edit[]];

/** For each change, the edits that it makes now, and the version before it. */
function effects({ base, draft }: Session): RedoneChange[] {
  const editor = new Editor(base);
  return (draft?.changes ?? []).map((change) => {
    const [before, count] = [editor.scenario.fork(), editor.edits.length];
    if (change.enabled) for (const edit of change.edits) editor.redo(edit);
    return [change, before, editor.edits.slice(count)];
  });
}

const asked = (edits: readonly Edit[]): Edit[] => edits.filter(({ implied }) => !implied);

/** What a change does, where its label may not say: a Terraform address, a script, what goes with a deletion. */
export interface ChangeContents extends Page<string> {
  /** How many single edits it can be split into, or 0. */
  readonly parts: number;
}

const MOST_TOLD = 3;

export const contents = (session: Session): ChangeContents[] =>
  effects(session).map(([{ label }, before, edits]) => {
    const told = edits.filter(
      (edit) => !('key' in edit && UNTOLD.includes(edit.key)) && !restatesDefault(before, edit),
    );
    const first = told.slice(0, MOST_TOLD);
    const items = describeEdits(before, first).filter(
      (sentence) => !label.toLowerCase().includes(sentence.toLowerCase()),
    );
    const { length } = partsOf(asked(edits));
    return {
      items,
      total: items.length + told.length - first.length,
      parts: length > 1 && length <= MOST_PARTS ? length : 0,
    };
  });

/** Replaces a change, such as a script, by its single edits, so that each can be switched. */
export function split(session: Session, index: number): ChangeResult {
  const [change, before, edits] = effects(session)[index] ?? [];
  if (!change?.enabled || !before || !edits)
    throw new Refusal('Only a change that is in the draft and switched on can be split.');
  const editor = new Editor(before);
  const parts = partsOf(asked(edits)).map((part) => {
    const label = describeEdit(editor.scenario, part[0] as Edit);
    for (const edit of part) editor.redo(edit);
    return draftChange(label, part);
  });
  return session.edited.perform(`Split “${change.label}”`, {
    draft: { keep: index, changes: [...parts, ...(session.draft?.changes.slice(index + 1) ?? [])] },
  });
}
