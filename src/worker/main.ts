import { expose } from 'comlink';
import { cached } from '../model/maps';
import { Store } from '../storage/store';
import { countedAsWork, isWork, makesWork, nextTask, runInSlices } from './long-work';
import type { WorkerApi, WorkerEvent } from './protocol';
import { Session } from './session';

type FeatureFunction = (session: Session, ...args: unknown[]) => unknown;
type FeatureModule = Record<string, FeatureFunction>;

const loaders = import.meta.glob<FeatureModule>('./features/*.ts');
const features = new Map<string, Promise<FeatureModule>>();
const running = new Map<number, AbortController>();
let starting: Promise<Session>;

const send = (event: WorkerEvent): void => postMessage(event);

function loadFeature(name: string): Promise<FeatureModule> {
  const load = loaders[`./features/${name}.ts`];
  if (!load) throw new Error(`The worker has no feature "${name}".`);
  // A file that did not arrive is asked for again the next time.
  return cached(features, name, () =>
    load().catch((error: unknown) => {
      features.delete(name);
      throw error;
    }),
  );
}

async function loadFunction(feature: string, name: string): Promise<FeatureFunction> {
  const run = (await loadFeature(feature))[name];
  if (!run) throw new Error(`The feature "${feature}" has no function "${name}".`);
  return run;
}

const api: WorkerApi = {
  async start({ scenarioId, lock }, readBlob) {
    starting = Session.start(new Store(), { scenarioId, onEvent: send, readBlob });
    await Promise.all([starting, holdForLife(lock)]);
  },

  async call(call, feature, name, args, idSpace) {
    const controller = new AbortController();
    running.set(call, controller);
    try {
      const [run, session] = await countedAsWork(Promise.all([loadFunction(feature, name), starting]));
      // An edit sets off many calls at once. The short ones go first.
      if (makesWork(run)) {
        await nextTask();
        session.refuseUnlessOpen(idSpace);
      }
      controller.signal.throwIfAborted();
      const result = session.whileShowing(idSpace, () => run(session, ...args));
      if (!isWork(result)) return await result;
      return await runInSlices(result, {
        revision: () => session.revision,
        signal: controller.signal,
        onProgress: (progress) => send({ call, progress }),
      });
    } finally {
      running.delete(call);
    }
  },

  async load(feature) {
    await loadFeature(feature);
  },

  cancel(call) {
    running.get(call)?.abort();
  },
};

/** A dead worker sends no event, but its locks are released, and the page waits for this one. */
function holdForLife(lock: string): Promise<unknown> {
  return new Promise((held) => {
    if (!navigator.locks) return held(false);
    navigator.locks.request(lock, () => new Promise(() => held(true))).catch(held);
  });
}

expose(api);
