import type { ChangeKind } from '../../analysis/diff/diff';
import type { Question, Result } from '../../model/entity';
import type { Comparing } from '../../worker/what-if/compared';
import { feature } from '../client';
import { openDialog } from '../kit/dialogs.svelte';

export const whatIf = feature<typeof import('../../worker/features/what-if')>('what-if');

export const KINDS: Readonly<Record<ChangeKind, { word: string; sign: string; tone: Result }>> = {
  lost: { word: 'Lost', sign: '−', tone: 'deny' },
  gained: { word: 'Gained', sign: '+', tone: 'allow' },
  uncertain: { word: 'Uncertain', sign: '?', tone: 'unknown' },
};

/** Shows one question's steps in both versions. */
export const openDecisions = (comparing: Comparing, question: Question): Promise<void> =>
  openDialog(() => import('./decisions-dialog.svelte'), { comparing, question });
