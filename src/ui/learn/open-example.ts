import { feature } from '../client';
import { address } from '../shell/address.svelte';

const examples = feature<typeof import('../../worker/features/examples')>('examples');

export async function openExample(id: string): Promise<void> {
  await examples.open(id);
  address.go('ask');
}
