import type { Scenario } from '../../model/scenario';
import type { Session } from '../session';

const NOTES = new WeakMap<
  Session,
  { id: string; opened: Scenario; labels: string[]; unseen: readonly string[] }
>();

/** Keeps with the open draft what its plan does that no edit stands for. */
export function noteUnseen(session: Session, unseen: readonly string[]): void {
  const labels = session.draft?.changes.map(({ label }) => label) ?? [];
  NOTES.set(session, { id: session.id, opened: session.scenario, labels, unseen });
}

/** It holds for as long as the draft is that plan's. */
export function unseenIn(session: Session): readonly string[] {
  const { draft } = session;
  const note = NOTES.get(session);
  if (!draft || note?.id !== session.id) return [];
  const [first] = note.labels;
  const isPlans =
    first === undefined
      ? draft.scenario === note.opened
      : draft.changes.some(({ label }) => note.labels.includes(label));
  return isPlans ? note.unseen : [];
}
