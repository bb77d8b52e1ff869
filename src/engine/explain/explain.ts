import type { Entity } from '../../model/entity';
import { groupBy } from '../../model/maps';
import { TYPES } from '../../model/types';
import { capitalised, counted, listed, someOf } from '../../model/wording';
import { privilegeError } from '../../rules/catalog/errors';
import { MAYBE, NO, RESULTS, YES } from '../../rules/requirement';
import { RULES } from '../../rules/rule-book';
import { Stages, type Request } from '../evaluate/request';
import type { Assumption, Decision, Digest, Step } from './decision';
import { unknownsOf, unknownText } from './leaf-step';
import { cite, describedIn, named, sceneOf } from './naming';
import { narrowingsOf } from './narrowings';
import { readEvidence, type Inquiry } from './read-evidence';
import { namedOnce, stepsOf, wordingOf, type ShownStep } from './steps';

const MOST_CAUSES_NAMED = 2;

function causes(blockers: readonly Step[]): string {
  const [first] = blockers;
  const lacks = blockers.filter((step) => step.lack && step.actor?.id === first?.actor?.id);
  const together = first && lacks[0] === first ? lacks.slice(0, MOST_CAUSES_NAMED + 1) : blockers.slice(0, 1);
  const text = listed(namedOnce(together));
  const more = blockers.length - together.length;
  return more > 0 ? `${text} (and ${counted(more, 'more blocker')})` : text;
}

/** Says who the first blocker is about, where that is not the caller: "its owner, leo, lacks …". */
function withRole([first]: readonly ShownStep[], asked: Entity, cause: string): string {
  const last = first?.within.at(-1);
  if (!last) return cause;
  const { who, it } = sceneOf(last);
  if (!cause.startsWith(`${who} `)) return cause;
  const { label } = last.handOver;
  const role =
    last.subject === asked || !label.startsWith('its ')
      ? label
      : `the ${label.slice('its '.length)} of ${it}`;
  return `${role}, ${who},${cause.slice(who.length)}`;
}

/** Databricks reports one object: the first that fails, with a missing CREATE privilege joined to the missing usage. */
function errorFor(blockers: readonly ShownStep[]): string | undefined {
  const [first] = blockers;
  if (!first) return undefined;
  const scene = sceneOf(first.evidence);
  const { lack } = first.step;
  const creating =
    lack?.right.startsWith('USE ') &&
    blockers.find(
      ({ step }) =>
        step.lack?.on.id === lack.on.id &&
        step.lack.who.id === lack.who.id &&
        step.lack.right.startsWith('CREATE '),
    );
  const own =
    creating && lack
      ? privilegeError(scene, creating.step.label, lack.right)
      : wordingOf(first.evidence)?.error?.(scene);
  return first.within.reduceRight(
    (inner, outer) => outer.handOver.error?.(sceneOf(outer), inner) ?? inner,
    own,
  );
}

/** Each caveat once, however many objects it holds for. */
function caveatsOf(steps: readonly Step[]): string[] {
  const about = ({ subject }: Step): string => `${TYPES[subject.type].label} ${subject.name}`;
  const caveats = steps.filter(({ kind }) => kind === 'caveat');
  return [...groupBy(caveats, (step) => step.found.replace(about(step), '')).values()].map((alike) => {
    const [first, ...others] = alike as [Step, ...Step[]];
    const also = others.length > 0 ? ` The same goes for ${someOf(others, about)}.` : '';
    return `${capitalised(first.found)}.${also}`;
  });
}

function assumptionsIn(stages: Stages, request: Request, { evidence, disputes }: Inquiry): Assumption[] {
  const { requirement, subject, stage, actor } = request;
  return [...disputes].flatMap((rule) => {
    const other = stages.truth({ requirement, subject, stage: stage.flipping(rule) }, actor);
    return other === evidence.truth
      ? []
      : { rule: cite(rule) as Assumption['rule'], other: RULES[rule].other, otherResult: RESULTS[other] };
  });
}

function digestOf(stages: Stages, request: Request, inquiry: Inquiry, shown: readonly ShownStep[]): Digest {
  const { evidence } = inquiry;
  const { scenario } = request.stage;
  return {
    result: RESULTS[evidence.truth],
    who: named(scenario, request.who),
    object: named(scenario, request.subject),
    steps: shown.map(({ step }) => step),
    unknowns: evidence.truth === MAYBE ? unknownsOf(evidence) : [],
    assumptions: assumptionsIn(stages, request, inquiry),
    narrowings: evidence.truth === NO ? [] : narrowingsOf(evidence),
  };
}

/** For a row of a list, which tells only the caller's own steps. A recipient's lie beneath its share's owner. */
export function digest(stages: Stages, request: Request): Digest {
  const { requirement, subject, stage, who, actor } = request;
  const inquiry = readEvidence(requirement, subject, stage, actor);
  const shown = stepsOf(inquiry.evidence, who.type === 'recipient' ? undefined : 'own');
  return digestOf(stages, request, inquiry, shown);
}

/** The verdict with its steps. */
export function explain(stages: Stages, request: Request): Decision {
  const { requirement, phrase, subject, stage, who, actor, ignoredVia } = request;
  const { scenario, workspace, compute } = stage;
  const inquiry = readEvidence(requirement, subject, stage, actor);
  const { truth } = inquiry.evidence;
  const shown = stepsOf(inquiry.evidence);
  const found = digestOf(stages, request, inquiry, shown);
  const blockers =
    truth === NO
      ? shown.filter((each) => each.step.result === 'deny' && each.step.kind === 'requirement')
      : [];

  const where = workspace && subject !== workspace ? ` in ${workspace.name}` : '';
  const via = compute ? ` via ${typeof compute === 'string' ? compute : describedIn(scenario, compute)}` : '';
  const asker =
    who.type === 'group' || who.type === 'localGroup'
      ? `a member of ${who.name}`
      : describedIn(scenario, who);
  const deed = `${phrase} ${describedIn(scenario, subject)}${where}${via}`;
  const claims = {
    allow: `Yes, ${asker} can`,
    deny: `No, ${asker} cannot`,
    unknown: `It is not known whether ${asker} can`,
  };
  const claim = `${claims[RESULTS[truth]]} ${deed}`;
  const cause =
    truth === MAYBE
      ? unknownText(found.unknowns)
      : blockers.length > 0 && withRole(blockers, subject, causes(blockers.map((each) => each.step)));

  const caveats = caveatsOf(found.steps);
  return {
    ...found,
    summary: cause ? `${claim}: ${cause}.` : `${claim}.`,
    headline: `${claim}.`,
    workspace: workspace && named(scenario, workspace),
    missing: blockers.map(({ step }) => step.lack).filter((lack) => lack !== undefined),
    caveats:
      ignoredVia && truth === YES
        ? [...caveats, 'This action does not use the compute that was named, so it was not checked.']
        : caveats,
    error: errorFor(blockers),
  };
}
