import type { Entity, Id } from '../model/entity';
import { cached } from '../model/maps';
import { Gap, MAYBE, NO, YES, type Requirement, type Truth } from '../rules/requirement';
import { and, hasBit, truthFor, type Bits, type Crowd } from './crowd';
import { coreOf, leafTruth, readSets, remembered, truthOf } from './read-sets';
import type { Stage } from './stage';

type Verdict = (subject: Entity, stage: Stage, who: Id) => Truth;

const COMPILED = new WeakMap<Requirement, Verdict>();

/** Reads a requirement for one principal, keeping nothing. Parts about other objects are looked up in their sets. */
export const verdictOf = (node: Requirement): Verdict => cached(COMPILED, node, compile);

function compile(node: Requirement): Verdict {
  switch (node.kind) {
    case 'among':
      return (subject, stage, who) => leafTruth(node, subject, stage, who);
    case 'fact':
      return (subject, stage) => truthOf(node.test(subject, stage));
    case 'all':
    case 'any': {
      const parts = node.parts.map(verdictOf);
      const decided = node.kind === 'all' ? NO : YES;
      if (parts.length === 1 && parts[0]) return parts[0];
      return (subject, stage, who) => {
        let truth = (YES - decided) as Truth;
        for (const part of parts) {
          const found = part(subject, stage, who);
          if (found === decided) return found;
          if (found === MAYBE) truth = found;
        }
        return truth;
      };
    }
    case 'on': {
      const { focus, part } = node;
      return (subject, stage, who) => {
        const relative = focus.of(subject, stage);
        if (relative === undefined) return YES;
        return relative instanceof Gap ? MAYBE : truthFor(remembered(part, relative, stage), who);
      };
    }
    case 'when': {
      const { test } = node;
      const [then, otherwise] = [verdictOf(node.then), verdictOf(node.otherwise)];
      return (subject, stage, who) => {
        const outcome = test(subject, stage);
        if (outcome === false) return otherwise(subject, stage, who);
        const truth = then(subject, stage, who);
        return outcome === true || truth === otherwise(subject, stage, who) ? truth : MAYBE;
      };
    }
    case 'disputed': {
      const [followed, other] = [verdictOf(node.followed), verdictOf(node.other)];
      return (subject, stage, who) => (stage.flipped === node.rule ? other : followed)(subject, stage, who);
    }
    case 'reader':
      return verdictOf(node.part);
    case 'can':
      return (subject, stage, who) => verdictOf(coreOf(node, subject))(subject, stage, who);
    case 'each':
    case 'some':
    case 'as':
    case 'using':
      return (subject, stage, who) => truthFor(remembered(node, subject, stage), who);
  }
}

/** A requirement as it stands for the children of one parent: what they share is worked out, and the rest is left to do. */
export class Plan {
  private readonly gates: Crowd[] = [];
  private readonly rest: Requirement[] = [];
  private readonly verdicts: readonly Verdict[];
  /** Those whom the first gate may let through. Most denials end here, one read of memory away. */
  private readonly innermost?: Bits;
  private gate?: Crowd;

  constructor(
    requirement: Requirement,
    sample: Entity,
    private readonly stage: Stage,
  ) {
    this.take(requirement, sample);
    this.verdicts = this.rest.map(verdictOf);
    this.innermost = typeof this.gates[0] === 'object' ? this.gates[0].maybe : undefined;
  }

  /** `NO` if no child can be allowed. */
  atBest(who: Id): Truth {
    if (this.innermost && !hasBit(this.innermost, who)) return NO;
    let truth: Truth = YES;
    for (const gate of this.gates) {
      const found = truthFor(gate, who);
      if (found === NO) return NO;
      if (found === MAYBE) truth = MAYBE;
    }
    return truth;
  }

  verdict(object: Entity | Id, who: Id): Truth {
    let truth = this.atBest(who);
    if (truth === NO) return NO;
    const subject = typeof object === 'number' ? this.stage.scenario.get(object) : object;
    for (let at = 0; truth !== NO && at < this.verdicts.length; at++) {
      const found = (this.verdicts[at] as Verdict)(subject, this.stage, who);
      if (found < truth) truth = found;
    }
    return truth;
  }

  crowd(subject: Entity): Crowd {
    this.gate ??= this.gates.reduce(and, YES);
    return this.rest.reduce<Crowd>(
      (crowd, part) => (crowd === NO ? NO : and(crowd, readSets(part, subject, this.stage))),
      this.gate,
    );
  }

  private take(node: Requirement, sample: Entity): void {
    const { stage } = this;
    const outcome = node.kind === 'when' && node.test.shared ? node.test(sample, stage) : undefined;
    if (node.kind === 'all') for (const part of node.parts) this.take(part, sample);
    else if (node.kind === 'reader') this.take(node.part, sample);
    else if (node.kind === 'disputed')
      this.take(stage.flipped === node.rule ? node.other : node.followed, sample);
    else if (node.kind === 'when' && typeof outcome === 'boolean')
      this.take(outcome ? node.then : node.otherwise, sample);
    else if (node.kind === 'on' && node.focus.shared) {
      const crowd = readSets(node, sample, stage);
      // The innermost container shuts out the most, so it is tested first.
      if (crowd !== YES) this.gates.unshift(crowd);
    } else this.rest.push(node);
  }
}

/** A container is what its own shared parts are about, so it shares its plan with no sibling. */
const standsAlone = ({ type }: Entity): boolean =>
  type === 'schema' || type === 'catalog' || type === 'metastore';

export function planFor(requirement: Requirement, subject: Entity, stage: Stage): Plan {
  const plans = stage.plansOf(requirement);
  const key = standsAlone(subject) ? subject.id : subject.parent;
  let plan = plans.get(key);
  if (!plan) plans.set(key, (plan = new Plan(requirement, subject, stage)));
  return plan;
}
