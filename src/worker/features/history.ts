import { Refusal } from '../../model/refusal';
import type { Session } from '../session';

/** Returns what was done, in words, or nothing if there was no step to take. */
function travel(session: Session, direction: 'undo' | 'redo'): string | undefined {
  const label = session.history[`${direction}Steps`].at(-1)?.label;
  const result = session[direction]();
  if (result.ok) return label && `${direction === 'undo' ? 'Undone' : 'Redone'}: ${label}`;
  throw new Refusal(
    `“${label}” cannot be ${direction}ne after the edits in another tab. ${result.problems[0]?.message}`,
  );
}

export const undo = (session: Session): string | undefined => travel(session, 'undo');
export const redo = (session: Session): string | undefined => travel(session, 'redo');
