import type { Found, SearchScope } from '../../worker/features/search';
import { feature } from '../client';
import type { Option } from './option';

export const search = feature<typeof import('../../worker/features/search')>('search');

export async function entityOptions(text: string, scope?: SearchScope): Promise<Option<Found>[]> {
  const found = await search.find(text, scope);
  return found.map((value) => ({ value, label: value.name, type: value.type, detail: value.detail }));
}
