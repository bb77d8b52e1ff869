import type { ChangeResult, Session } from '../session';

export const undo = (session: Session): ChangeResult => session.undo();
export const redo = (session: Session): ChangeResult => session.redo();
