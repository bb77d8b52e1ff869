import { feature } from '../client';

export const access = feature<typeof import('../../worker/features/access')>('access');
export const accessCsv = feature<typeof import('../../worker/features/access-csv')>('access-csv');
