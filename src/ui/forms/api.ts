import type { ChangeResult } from '../../worker/session';
import { app, feature, history } from '../client';
import { toast } from '../kit/toasts.svelte';

export const forms = feature<typeof import('../../worker/features/forms')>('forms');
export const rights = feature<typeof import('../../worker/features/rights')>('rights');
export const bulk = feature<typeof import('../../worker/features/bulk')>('bulk');

/** The first reason for a refusal, if there is one. */
export const refusalOf = (result: ChangeResult): string | undefined =>
  result.ok ? undefined : result.problems[0]?.message;

/** Reports the change just made. The message goes away once Undo would undo some other change. */
export function toastWithUndo(message = app.undoLabel ?? 'Done'): void {
  const { revision } = app;
  toast(message, {
    action: { label: 'Undo', when: () => app.revision === revision, run: () => history.undo() },
  });
}
