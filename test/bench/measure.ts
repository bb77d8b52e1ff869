export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Milliseconds for one call. */
export function timed(work: () => unknown) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** The median over rounds of the time for one input, in milliseconds. `warmUps` rounds are run first and not counted. */
export function perInput<T>(
  inputs: readonly T[],
  work: (input: T) => unknown,
  { rounds = 7, warmUps = 2 } = {},
) {
  const round = () => timed(() => inputs.forEach((input) => work(input))) / inputs.length;
  return median(Array.from({ length: warmUps + rounds }, round).slice(warmUps));
}

export const duration = (ms: number) =>
  ms < 1
    ? `${(ms * 1000).toPrecision(3)} µs`
    : ms < 1000
      ? `${ms.toPrecision(3)} ms`
      : `${(ms / 1000).toPrecision(3)} s`;

export interface Target {
  work: string;
  estate: string;
  ratio: number;
  target: number;
  met: boolean;
}

/** Prints figures as they come, and keeps those that have a target. */
export class Report {
  readonly targets: Target[] = [];

  heading(text: string) {
    console.log(`\n${text}`);
  }

  time(work: string, estate: string, ms: number) {
    this.line(work, estate, duration(ms));
  }

  /** The ratio is how many times faster we are. */
  faster(work: string, estate: string, ours: number, theirs: number, peer: string, target: number) {
    this.judge(
      work,
      estate,
      theirs / ours,
      target,
      theirs / ours >= target,
      `${duration(ours)} against ${duration(theirs)} (${peer}): at least`,
    );
  }

  /** The ratio is our figure over the yardstick. */
  atMost(
    work: string,
    estate: string,
    ours: number,
    yardstick: number,
    what: string,
    target: number,
    show = duration,
  ) {
    this.judge(
      work,
      estate,
      ours / yardstick,
      target,
      ours / yardstick <= target,
      `${show(ours)} against ${show(yardstick)} (${what}): at most`,
    );
  }

  private judge(work: string, estate: string, exact: number, target: number, met: boolean, figures: string) {
    const ratio = Number(exact.toPrecision(3));
    this.targets.push({ work, estate, ratio, target, met });
    this.line(work, estate, `${figures} ${target}×, is ${ratio}× ${met ? 'met' : 'MISSED'}`);
  }

  private line(work: string, estate: string, text: string) {
    console.log(`  ${work.padEnd(52)} ${estate.padEnd(8)} ${text}`);
  }
}
