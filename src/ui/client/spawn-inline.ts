import InlineWorker from '../../worker/main?worker&inline';

/** Takes the place of spawn.ts in the single-file build, which has no other file to load. */
export function spawnWorker(): Worker {
  return new InlineWorker();
}
