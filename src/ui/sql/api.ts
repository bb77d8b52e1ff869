import { feature } from '../client';

export const api = feature<typeof import('../../worker/features/sql')>('sql');
export const pastedError = feature<typeof import('../../worker/features/pasted-error')>('pasted-error');
