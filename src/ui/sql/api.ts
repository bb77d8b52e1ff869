import { feature } from '../client';

export const api = feature<typeof import('../../worker/features/sql')>('sql');
