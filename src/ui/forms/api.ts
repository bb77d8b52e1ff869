import type { ChangeResult } from '../../worker/session';
import { feature, history } from '../client';
import { toast } from '../kit/toasts.svelte';

export const forms = feature<typeof import('../../worker/features/forms')>('forms');
export const rights = feature<typeof import('../../worker/features/rights')>('rights');
export const bulk = feature<typeof import('../../worker/features/bulk')>('bulk');

/** The first reason for a refusal, if there is one. */
export const refusalOf = (result: ChangeResult): string | undefined =>
  result.ok ? undefined : result.problems[0]?.message;

export function toastWithUndo(message: string): void {
  toast(message, { action: { label: 'Undo', run: () => history.undo() } });
}
