import type { Id, Mutable } from '../../model/entity';
import { listed } from '../../model/wording';
import { isQuiet, MAYBE, NO, YES, type Wording } from '../../rules/requirement';
import { STRANGER } from '../evaluate/actors';
import type { Step } from './decision';
import { baseStep, unknownsOf, unknownText, wordedStep } from './leaf-step';
import { namedActor, sceneOf } from './naming';
import { walkEvidence, type Evidence } from './read-evidence';

type JoinedEvidence = Extract<Evidence, { kind: 'all' | 'any' }>;

export const wordingOf = (evidence: Evidence): Wording | undefined =>
  evidence.kind === 'among' || evidence.kind === 'fact'
    ? evidence.leaf
    : evidence.kind === 'all' || evidence.kind === 'any'
      ? evidence.wording
      : undefined;

/** What is required by the worded parts that have this evidence's own result. Of alternatives, only the one shown. */
function decisive(root: Evidence): string[] {
  const found = new Set<string>();
  const visit = (evidence: Evidence): boolean => {
    if (evidence.truth !== root.truth) return false;
    const wording = wordingOf(evidence);
    if (wording && !(evidence.truth === YES && isQuiet(wording, evidence.subject)))
      found.add(wording.required(sceneOf(evidence)));
    if (wording || evidence.kind !== 'any') return !wording;
    const shown = shownAlternative(evidence);
    if (shown) walkEvidence(shown, visit);
    return false;
  };
  walkEvidence(root, visit);
  return [...found];
}

const SHOWN = new WeakMap<JoinedEvidence, Evidence | undefined>();

/** The first alternative that has the result of the whole. If all fail, one that lacks only part of what the first lacks is closer. */
export function shownAlternative(any: JoinedEvidence): Evidence | undefined {
  if (SHOWN.has(any)) return SHOWN.get(any);
  const [first, ...others] = any.parts.filter(
    (part) => part.truth === any.truth && !('parts' in part && part.parts.length === 0 && any.truth === NO),
  );
  let shown = first;
  if (first && any.truth === NO && others.length > 0) {
    let lacks = decisive(first);
    for (const other of lacks.length > 1 ? others : []) {
      const theirs = decisive(other);
      if (theirs.length > 0 && theirs.length < lacks.length && theirs.every((each) => lacks.includes(each)))
        [shown, lacks] = [other, theirs];
    }
  }
  SHOWN.set(any, shown);
  return shown;
}

/** The other alternatives with the same result, each as what it needs beyond the one shown. */
function otherWays(any: JoinedEvidence, shown: Evidence): string[] {
  const said = decisive(shown);
  return any.parts.flatMap((part) => {
    if (part === shown || part.truth !== any.truth) return [];
    if (part.kind === 'any' && !part.wording)
      return part.parts.flatMap((inner) => otherWays({ ...part, parts: [inner] }, shown));
    const needs = decisive(part).filter((each) => !said.includes(each));
    return needs.length > 0 ? [listed(needs)] : [];
  });
}

export interface ShownStep {
  readonly step: Mutable<Step>;
  readonly evidence: Evidence;
  /** The hand-overs above it, the outermost first. */
  readonly within: readonly Extract<Evidence, { kind: 'as' }>[];
}

const repeats = (step: Step, earlier: readonly Step[]): boolean =>
  earlier.some(
    (other) => other.required === step.required && (step.kind !== 'caveat' || other.found === step.found),
  );

/**
 * Flattens evidence into the steps to walk through. A requirement that comes up twice is shown once. `only` keeps
 * those that fail, without the hand-overs between them, or those that are asked of the caller, and leaves out
 * near misses and alternatives.
 */
export function stepsOf(root: Evidence, only?: 'failed' | 'own'): ShownStep[] {
  const isBrief = only !== undefined;
  const shown: ShownStep[] = [];
  const seen = new Set<Evidence>();
  const bySubject = new Map<Id, Step[]>();

  function add(step: Step, evidence: Evidence, within: ShownStep['within']): void {
    const earlier = bySubject.get(step.subject.id);
    if (!earlier) bySubject.set(step.subject.id, [step]);
    else if (step.kind === 'handOver' || !repeats(step, earlier)) earlier.push(step);
    else return;
    shown.push({ step, evidence, within });
  }

  function addUnknown(evidence: Extract<Evidence, { gap: unknown }>, within: ShownStep['within']): void {
    const unknowns = unknownsOf(evidence, evidence.gap ? [evidence.gap] : []);
    const step = baseStep(
      evidence,
      { rule: 'grantlab.unknown', label: 'not known' },
      within.length,
      `The answer depends on ${unknowns[0]?.text}`,
      unknownText(unknowns),
    );
    add({ ...step, unknowns }, evidence, within);
  }

  function visit(evidence: Evidence, within: ShownStep['within']): void {
    if (only === 'failed' ? evidence.truth !== NO : only === 'own' && evidence.kind === 'as') return;
    const wording = wordingOf(evidence);
    if (wording) {
      // With no name to test, all that can be said is said by the hand-over.
      const hidden =
        evidence.truth === YES
          ? isQuiet(wording, evidence.subject)
          : evidence.truth === MAYBE && evidence.actor === STRANGER && evidence.kind === 'among';
      if (!hidden && !(evidence.truth === NO && wording.moot?.(sceneOf(evidence))))
        add(wordedStep(evidence, wording, within.length, isBrief), evidence, within);
      return;
    }
    if (evidence.kind === 'gap') return addUnknown(evidence, within);
    if (!('parts' in evidence) || evidence.parts.length === 0 || seen.has(evidence)) return;
    seen.add(evidence);
    if (evidence.kind === 'all' || (evidence.kind === 'as' && only === 'failed'))
      return evidence.parts.forEach((part) => visit(part, within));
    if (evidence.kind === 'either') {
      if (evidence.truth === MAYBE) addUnknown(evidence, within);
      const branch = evidence.parts.find((part) => part.truth === evidence.truth);
      return branch && visit(branch, within);
    }
    if (evidence.kind === 'as') {
      const { handOver, stage, gap } = evidence;
      const unknowns = gap && evidence.truth === MAYBE ? unknownsOf(evidence, [gap]) : [];
      // Who acts from here on shows in the stage within.
      const acting = {
        ...evidence,
        stage: evidence.parts[0]?.stage.standIn ? evidence.parts[0].stage : stage.handedOver,
      };
      const scene = sceneOf(acting);
      const found = unknowns.length > 0 ? unknownText(unknowns) : `the next steps test ${scene.who}`;
      const step = baseStep(
        acting,
        { rule: handOver.rule, label: `as ${handOver.label}` },
        within.length,
        handOver.why(scene),
        found,
      );
      add({ ...step, kind: 'handOver', from: namedActor(stage, evidence.from), unknowns }, evidence, within);
      return evidence.parts.forEach((part) => visit(part, [...within, evidence]));
    }
    const alternative = shownAlternative(evidence);
    if (!alternative) return;
    const before = shown.length;
    visit(alternative, within);
    const last = shown
      .slice(before)
      .findLast((each) => each.evidence.truth === evidence.truth && each.within === within);
    if (last && !isBrief)
      last.step.alternatives = [...new Set([...last.step.alternatives, ...otherWays(evidence, alternative)])];
  }

  visit(root, []);
  return shown;
}

/** The requirements that are not met. */
export const unmetIn = (root: Evidence): Step[] =>
  stepsOf(root, 'failed').flatMap(({ step }) => (step.kind === 'requirement' ? step : []));

/** For a list in one sentence: of "ana lacks A" and "ana lacks B", the second becomes "B". */
export const namedOnce = (steps: readonly Step[]): string[] =>
  steps.map(({ found, actor }, at) => {
    const start = `${actor?.name} lacks `;
    return found.startsWith(start) && steps[at - 1]?.found.startsWith(start)
      ? found.slice(start.length)
      : found;
  });
