import { ACCOUNT_USERS } from '../model/entity';
import { described, reference } from '../model/names';
import { listed } from '../model/spelling';
import { isGroup } from '../model/types';
import { Gap, MAYBE, NO, RESULTS, YES, type Holder, type Scene, type Wording } from '../rules/requirement';
import type { Route, Step, Unknown } from './decision';
import { cite, named, namedActor, sceneOf, unknownOf } from './naming';
import { walkEvidence, type Evidence } from './read-evidence';
import { STRANGER } from './read-sets';

type AmongEvidence = Extract<Evidence, { kind: 'among' }>;

const MOST_ROUTES = 5;
const MOST_NEAR_MISSES = 3;
const NONE: readonly never[] = [];

/** The holders through which the actor certainly satisfies a leaf, or for a negated leaf fails it. */
export const holdersFor = ({ leaf, subject, stage, actor }: AmongEvidence): Holder[] =>
  actor === STRANGER
    ? []
    : stage.holders(leaf, subject).filter((holder) => !holder.gap && stage.isIn(actor, holder.who) === YES);

function holding({ stage: { scenario } }: Evidence, { right, as, on }: Holder): string {
  if (as === '') return '';
  return `${right === undefined ? '' : `${right} `}${as ?? 'on'} ${described(scenario, on)}`;
}

export function routeOf(evidence: AmongEvidence, holder: Holder): Route {
  const { scenario, membership } = evidence.stage;
  const through = membership.route(evidence.actor, holder.who).map((id) => named(scenario, scenario.get(id)));
  // "ana → users → member of prod" says the same thing twice.
  const last = scenario.get(holder.who);
  if (
    through.length > 1 &&
    last.type === 'localGroup' &&
    last.implicit &&
    holder.on.type === 'workspace' &&
    holder.key === undefined &&
    holder.right === undefined
  )
    through.pop();
  return { through, holds: holding(evidence, holder), right: holder.right, on: named(scenario, holder.on) };
}

export const routeText = ({ through, holds }: Route): string =>
  [...through.map((each) => each.name), ...(holds ? [holds] : [])].join(' → ');

/** The facts that keep this evidence from being certain. */
export function gapsIn(root: Evidence): Gap[] {
  const gaps: Gap[] = [];
  walkEvidence(root, (evidence) => {
    if (evidence.truth !== MAYBE) return false;
    if ('gap' in evidence && evidence.gap) gaps.push(evidence.gap);
    if (evidence.kind !== 'among' || evidence.actor === STRANGER) return true;
    const { stage, leaf, subject, actor } = evidence;
    for (const holder of stage.holders(leaf, subject)) {
      const inside = stage.isIn(actor, holder.who);
      if (inside !== NO && holder.gap) gaps.push(holder.gap);
      if (inside === MAYBE)
        for (const { id, key } of stage.membership.opennessOf(holder.who))
          gaps.push(new Gap(stage.scenario.get(id), key));
    }
    return true;
  });
  return gaps;
}

export function unknownsOf(evidence: Evidence, gaps = gapsIn(evidence)): Unknown[] {
  const unknowns = gaps.map((gap) => unknownOf(evidence.stage.scenario, gap));
  return [...new Map(unknowns.map((each) => [each.text, each])).values()];
}

const MOST_UNKNOWNS_NAMED = 3;

export function unknownText(unknowns: readonly Unknown[]): string {
  const more = unknowns.length - MOST_UNKNOWNS_NAMED;
  return `the scenario does not say enough about ${listed([...unknowns.slice(0, MOST_UNKNOWNS_NAMED).map((each) => each.text), ...(more > 0 ? [`${more} more`] : [])])}`;
}

function nearMisses(evidence: AmongEvidence, scene: Scene): Pick<Step, 'nearMisses' | 'nearMissCount'> {
  const { leaf, subject, stage, actor } = evidence;
  const hints = [...new Set(leaf.hints?.(scene))];
  const groups = stage
    .holders(leaf, subject)
    .filter(
      ({ who, key, gap }) =>
        key !== undefined &&
        !gap &&
        who !== ACCOUNT_USERS &&
        isGroup(stage.scenario.get(who)) &&
        stage.isIn(actor, who) === NO,
    );
  const outside = groups.slice(0, MOST_NEAR_MISSES).map((holder) => {
    const group = stage.scenario.get(holder.who).name;
    const has =
      holder.key === 'grants'
        ? `${holding(evidence, holder)} is granted to ${group}`
        : `${holding(evidence, holder)}: that is ${group}`;
    return `${has}, which ${scene.who} is not in`;
  });
  return {
    nearMisses: [...hints.slice(0, MOST_NEAR_MISSES), ...outside],
    nearMissCount: hints.length + groups.length,
  };
}

export function baseStep(
  evidence: Evidence,
  wording: Pick<Wording, 'rule' | 'label'>,
  depth: number,
  required: string,
  found: string,
): Step {
  const { scenario } = evidence.stage;
  return {
    kind: 'requirement',
    result: RESULTS[evidence.truth],
    depth,
    actor: namedActor(scenario, evidence.actor),
    subject: named(scenario, evidence.subject),
    label: wording.label,
    required,
    found,
    rule: cite(wording.rule),
    routes: NONE,
    routeCount: 0,
    nearMisses: NONE,
    nearMissCount: 0,
    alternatives: NONE,
    unknowns: NONE,
  };
}

/** The step for a leaf, or for a whole that has its own wording. */
export function wordedStep(evidence: Evidence, wording: Wording, depth: number): Step {
  const scene = sceneOf(evidence);
  const { truth, stage, subject } = evidence;
  const required = wording.required(scene);
  if (truth === MAYBE) {
    const unknowns = unknownsOf(evidence);
    return { ...baseStep(evidence, wording, depth, required, unknownText(unknowns)), unknowns };
  }
  const said = (truth === YES ? wording.met : wording.unmet)?.(scene);
  if (evidence.kind !== 'among') {
    const step = baseStep(
      evidence,
      wording,
      depth,
      required,
      said ?? (truth === YES ? 'that is so' : 'that is not so'),
    );
    return evidence.kind === 'fact' && evidence.leaf.caveat ? { ...step, kind: 'caveat' } : step;
  }
  const holders = holdersFor(evidence);
  const routes = holders.slice(0, MOST_ROUTES).map((holder) => routeOf(evidence, holder));
  const found = said ?? (routes[0] ? routeText(routes[0]) : 'that is so');
  const step = baseStep(evidence, wording, depth, required, found);
  const { right, negated } = evidence.leaf;
  if (truth === YES || negated) return { ...step, routes, routeCount: holders.length };
  const lack =
    right === undefined || !step.actor
      ? undefined
      : {
          who: step.actor,
          right,
          on: step.subject,
          text: `${right} on ${reference(stage.scenario, subject)}`,
        };
  return { ...step, label: right ?? step.label, lack, ...nearMisses(evidence, scene) };
}
