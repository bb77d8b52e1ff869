import { app } from '../../../src/ui/client/app.svelte';
import { isWork, runInSlices } from '../../../src/worker/long-work';
import type { Session } from '../../../src/worker/session';

const features = import.meta.glob('../../../src/worker/features/*.ts');
let session: Session;

/** Lets components talk to a real session in this thread, as jsdom has no Worker. */
export function connectTo(opened: Session) {
  session = opened;
  app.ready = true;
}

/** Stands in for the function of that name in src/ui/client/connection.ts. */
export async function callWorker(feature: string, name: string, args: unknown[]) {
  const module = await features[`../../../src/worker/features/${feature}.ts`]();
  const called = module[name](session, ...args);
  const result = await (isWork(called) ? runInSlices(called, { revision: () => 0 }) : called);
  app.revision = session.revision;
  return structuredClone(result);
}
