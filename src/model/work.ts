export interface Progress {
  readonly done: number;
  readonly total: number;
  readonly label?: string;
}

/** Long work: a generator that yields often, with its progress if it knows it. */
export type Work<Result> = Generator<Progress | void, Result, void>;

/** Runs work that pauses to its end. */
export function finished<T>(work: Generator<unknown, T>): T {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}
