import type { ChangeResult, Session } from '../session';

export const start = (session: Session): void => session.startDraft();
export const keep = (session: Session): ChangeResult => session.keepDraft();
export const discard = (session: Session): ChangeResult => session.discardDraft();
export const saveAs = (session: Session, name: string): Promise<string> => session.saveDraftAs(name);

export const switchChange = (session: Session, index: number, enabled: boolean): ChangeResult =>
  session.switchChange(index, enabled);
