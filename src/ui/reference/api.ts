import { feature } from '../client';
import { address, hrefOf } from '../shell/address.svelte';

export const reference = feature<typeof import('../../worker/features/reference')>('reference');

/** The address of an entry, which keeps the search. */
export const entryHref = (entry: string): string => hrefOf('reference', { q: address.params.q, entry });
