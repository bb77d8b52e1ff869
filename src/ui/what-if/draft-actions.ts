import type { ChangeResult } from '../../worker/session';
import { app, drafts } from '../client';
import { toastWithUndo } from '../forms/api';
import { openDialog } from '../kit/dialogs.svelte';
import { toast } from '../kit/toasts.svelte';

/** Says why a change was refused, or else what was done. Resolves to whether it was accepted. */
export async function reported(change: Promise<ChangeResult>, done?: string): Promise<boolean> {
  const result = await change;
  if (!result.ok) toast(result.problems.map(({ message }) => message).join(' '), { tone: 'error' });
  else if (done) toastWithUndo(done);
  return result.ok;
}

export const keepDraft = (): Promise<boolean> => reported(drafts.keep(), 'Kept the draft.');
export const discardDraft = (): Promise<boolean> => reported(drafts.discard(), 'Discarded the draft.');

export const saveDraftAs = (): Promise<void> =>
  openDialog(() => import('../scenarios/name-dialog.svelte'), {
    title: 'Save the draft as a new scenario',
    verb: 'Save',
    name: `${app.scenarioName} (what-if)`,
    onname: (name) => drafts.saveAs(name),
  });
