import type { Id } from '../../model/entity';
import type { QuestionText } from '../../model/question';
import { feature } from '../client';
import { openDialog } from '../kit/dialogs.svelte';

export const checks = feature<typeof import('../../worker/features/checks')>('checks');

/** Opens the dialog that edits a check, or that pins a question as a new one. */
export const openCheck = (subject: Id | QuestionText): Promise<void> =>
  openDialog(() => import('./check-dialog.svelte'), { subject });
