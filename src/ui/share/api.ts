import { feature } from '../client';
import { parse } from '../shell/fragment';

export const files = feature<typeof import('../../worker/features/files')>('files');
export const sharing = feature<typeof import('../../worker/features/sharing')>('sharing');

/** The parameter of the address that carries a scenario. */
export const LINK_PARAMETER = 'scenario';

export const linkIn = (url: string): string | undefined =>
  parse(url.replace(/^[^#]*/, '')).params[LINK_PARAMETER];
