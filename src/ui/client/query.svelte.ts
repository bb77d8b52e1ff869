import type { Progress } from '../../model/work';
import { app } from './app.svelte';
import { Task, type Pending } from './task.svelte';

/**
 * An answer from the worker that stays current: it is asked again whenever the revision, or anything that `ask`
 * reads, changes. The last answer stays until the next arrives. Create it while a component initialises.
 */
export class Query<Result> {
  value = $state.raw<Result>();
  #task = new Task();
  #refreshes = $state(0);

  constructor(ask: () => Pending<Result> | undefined | null | false) {
    let answeredIn = '';
    // Another scenario's answer must not stand in for long, as its buttons hold that scenario's ids.
    $effect(() => {
      if (this.isSlow && answeredIn !== app.idSpace) this.value = undefined;
    });
    $effect(() => {
      void [app.revision, this.#refreshes];
      if (!app.ready) return;
      const call = ask();
      if (call) void this.#task.follow(call, (result) => ([this.value, answeredIn] = [result, app.idSpace]));
      else this.value = this.#task.error = undefined;
      return this.#task.cancel;
    });
  }

  get loading(): boolean {
    return this.#task.running || !app.ready;
  }

  get isSlow(): boolean {
    return this.#task.isSlow;
  }

  get progress(): Progress | undefined {
    return this.#task.progress;
  }

  get error(): string | undefined {
    return this.#task.error;
  }

  /** Stops waiting. The last answer goes too, as it no longer matches the question. */
  cancel = (): void => {
    if (this.#task.running) this.value = undefined;
    this.#task.cancel();
  };

  refresh = (): void => {
    this.#refreshes++;
  };
}
