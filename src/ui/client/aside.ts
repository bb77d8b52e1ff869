import { wrap } from 'comlink';
import type { WorkerApi } from '../../worker/protocol';
import type { Version } from '../../worker/version';
import { callWorker } from './connection';
import { scenarios } from './index';
import { spawnWorker } from './spawn';

/** The functions of a feature that need only the open version. */
type Aside<Module> = {
  [Name in keyof Module]: Module[Name] extends (version: Version, ...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Result>
    : never;
};

async function callAside(feature: string, name: string, args: unknown[]): Promise<unknown> {
  const copy = await scenarios.copyIfLarge();
  if (!copy) return callWorker(feature, name, args);
  const worker = spawnWorker();
  const api = wrap<WorkerApi>(worker);
  const loaded = await new Promise<boolean>((resolve) => {
    const fail = (): void => resolve(false);
    worker.onerror = fail;
    api.load(feature).then(() => resolve(true), fail);
  });
  // After an update this release's files may be gone, and only the first worker still has the code.
  const call = loaded ? api.callOnCopy(copy, feature, name, args) : callWorker(feature, name, args);
  return call.finally(() => worker.terminate());
}

/** As `feature`, for work that cannot pause. On a large estate it runs in a second worker, so that questions go on. */
export function aside<Module>(feature: string): Aside<Module> {
  const get =
    (_: object, name: string) =>
    (...args: unknown[]): Promise<unknown> =>
      callAside(feature, name, args);
  return new Proxy({}, { get }) as Aside<Module>;
}
