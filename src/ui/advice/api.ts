import type { QuestionText } from '../../model/question';
import type { Offer } from '../../worker/offers';
import { app, feature } from '../client';
import { toastWithUndo } from '../forms/api';
import { attempt } from '../kit/toasts.svelte';
import { copyText } from '../kit/transfer';
import { address } from '../shell/address.svelte';

export const advice = feature<typeof import('../../worker/features/advice')>('advice');
export const proposals = feature<typeof import('../../worker/features/proposals')>('proposals');

/** Applies a proposal, or puts it in a draft and shows the draft's effect. */
export const accept = (proposal: Offer, inDraft = false): Promise<void> =>
  attempt(async () => {
    const label = await proposals.apply(proposal, inDraft);
    toastWithUndo(`${app.draft ? 'In the draft' : 'Done'}: ${label}`);
    if (inDraft) address.go('what-if');
  });

export const copyRequest = (proposal: Offer, questions: readonly QuestionText[]): Promise<void> =>
  attempt(async () => copyText(await proposals.request(proposal, questions), 'Request copied'));
