import { feature } from '../client';

export const imports = feature<typeof import('../../worker/features/imports')>('imports');
