import { wrap, type Remote } from 'comlink';
import { untrack } from 'svelte';
import { Refusal } from '../../model/refusal';
import type { Progress } from '../../model/work';
import type { WorkerApi, WorkerEvent } from '../../worker/protocol';
import { app } from './app.svelte';
import { readBlob } from './read-blob';
import { spawnWorker } from './spawn';

/** A call to the worker. Only long work can be cancelled or reports progress. */
export interface Call<Result> extends Promise<Result> {
  cancel(): void;
  onprogress?: (progress: Progress) => void;
}

const OPEN_SCENARIO_KEY = 'grantlab.open';
const IDLE_MS = 100;
/** For a view that asks nothing, or asks for long work. */
const LONGEST_SETTLING_MS = 1000;

const pending = new Map<number, { call: Call<unknown>; reject: (error: Error) => void }>();
let remote: Remote<WorkerApi> | undefined;
let lastCall = 0;
let settling: ReturnType<typeof setTimeout> | undefined;

/** The first view has its answer once the worker has been idle for a moment. */
function settleWhenIdle(): void {
  if (app.settled) return;
  clearTimeout(settling);
  settling = setTimeout(() => (app.settled ||= pending.size === 0), IDLE_MS);
}

/** Each tab comes back to its own scenario. A browser that blocks storage throws here. */
function tabStorage(): Storage | undefined {
  try {
    return sessionStorage;
  } catch {
    return undefined;
  }
}

function failPending(message: string): void {
  for (const { reject } of pending.values()) reject(new Refusal(message));
  pending.clear();
}

export const newLockName = (): string => `grantlab-worker-${Math.random()}`;

function restart(): void {
  app.notify({ kind: 'restarted', lostEdits: app.save !== 'saved' });
  failPending('The evaluator stopped and was restarted. Try again.');
  remote = start();
}

function start(): Remote<WorkerApi> {
  const worker = spawnWorker();
  const api = wrap<WorkerApi>(worker);
  const lock = newLockName();
  // A new worker counts from zero again.
  const firstRevision = app.revision;
  let started = false;

  worker.onmessage = ({ data }: MessageEvent<WorkerEvent>): void => {
    if ('notice' in data) app.notify(data.notice);
    else if ('erased' in data)
      void import('../scenarios/typed-texts').then(({ eraseTextsOf }) => eraseTextsOf(data.erased));
    else if ('progress' in data) pending.get(data.call)?.call.onprogress?.(data.progress);
    else if ('status' in data) {
      const switched = data.status.scenarioId !== app.scenarioId;
      app.update({ ...data.status, revision: firstRevision + data.status.revision });
      if (switched) tabStorage()?.setItem(OPEN_SCENARIO_KEY, app.scenarioId);
    }
  };

  const giveUp = (cause: { message?: string }): void => {
    if (started) return;
    app.failure = cause.message ?? 'One of its files did not load.';
    failPending(app.failure);
  };
  worker.onerror = giveUp;

  api
    .start({ scenarioId: tabStorage()?.getItem(OPEN_SCENARIO_KEY) ?? undefined, lock }, readBlob)
    .then(() => {
      started = true;
      setTimeout(() => (app.settled = true), LONGEST_SETTLING_MS);
      // Without locks (a page served over plain HTTP) a dead worker needs a reload.
      navigator.locks?.request(lock, restart).catch(() => {});
    }, giveUp);
  return api;
}

/** Starts the worker, unless it is running. */
export function connect(): Remote<WorkerApi> {
  return (remote ??= start());
}

export function callWorker(feature: string, name: string, args: unknown[]): Call<unknown> {
  const id = ++lastCall;
  const worker = connect();
  let reject!: (error: Error) => void;
  const result = new Promise((resolve, fail) => {
    reject = fail;
    if (app.failure) return fail(new Refusal(app.failure));
    worker
      .call(
        id,
        feature,
        name,
        args,
        untrack(() => app.idSpace),
      )
      .finally(() => {
        pending.delete(id);
        settleWhenIdle();
      })
      .then(resolve, fail);
  });
  const call = Object.assign(result, { cancel: (): void => void (pending.has(id) && worker.cancel(id)) });
  pending.set(id, { call, reject });
  return call;
}
