import { checkTruth, runCheck } from '../../engine/checks';
import type { Engine } from '../../engine/engine';
import { editedId, type Edit } from '../../model/edits';
import { ACCOUNT, isPrincipalId, type Entity, type Id } from '../../model/entity';
import { described } from '../../model/names';
import type { Scenario } from '../../model/scenario';
import { isGroup } from '../../model/types';
import { capitalised, listed, someOf } from '../../model/wording';
import { dutiesOn, type Duty } from '../../rules/duties';
import { NO, YES, type Truth } from '../../rules/requirement';
import { stoppableActions } from '../../rules/workloads';
import { causesOf, faultTitle, workloadsOf, type Decline, type Workload, type Workloads } from '../health';
import type { Search } from '../search/plans';
import { isFilled, isStaffed } from '../search/successors';
import { dutiesByHolder } from './duty-holders';
import { Fallout } from './fallout';
import { brokenGuardrails } from './guardrail-breaks';

/** Something that a change spoils for others: a view, job or share that stops, a check that fails, a post left empty. */
export interface Break {
  readonly entity: Entity;
  /** Otherwise it rests on facts that the scenario lacks. */
  readonly certain: boolean;
  /** What stops, where it is a view, job or the like. */
  readonly workload?: Workload;
  text(): string;
}

/** The places in which a workload gets worse. */
function declinesOf(before: Engine, after: Engine, { at, truths, remnant }: Workloads): Decline[] {
  const now = truths(after);
  if (now.every((truth) => truth === YES)) return [];
  const earlier = truths(before);
  const declines: Decline[] = [];
  for (const [index, is] of now.entries()) {
    const was = earlier[index] as Truth;
    const decline = is < was ? { workload: at(index), is } : is === NO && remnant?.(before, after, index);
    if (decline) declines.push(decline);
  }
  return declines;
}

/** What worked on others' rights in one version and does not, or may not, in the next. */
export function* stoppages(before: Engine, after: Engine, fallout: Fallout): Search<Required<Break>[]> {
  const { scenario } = after;
  const found: Required<Break>[] = [];
  for (const entity of yield* fallout.suspects()) {
    if (!before.scenario.find(entity.id)) continue;
    for (const workloads of workloadsOf(after, entity, stoppableActions(entity))) {
      yield;
      const declines = declinesOf(before, after, workloads);
      const worst = declines.find(({ is }) => is === NO) ?? declines[0];
      if (!worst) continue;
      const [{ workload }, certain] = [worst, worst.is === NO];
      const isEverywhere = declines.length === workloads.truths(after).length;
      const place = isEverywhere ? undefined : scenario.find(workload.question.workspace);
      const isDeploying = workload.question.action === 'deploy';
      if (isDeploying && found.at(-1)?.entity === entity) continue;
      const stops = isDeploying ? 'cannot be deployed' : place ? `fails in workspace ${place.name}` : 'fails';
      const text = (): string =>
        certain
          ? `${faultTitle(scenario, workload, stops)}: ${causesOf(after, workload)[0]}.`
          : mayStop(scenario, entity);
      found.push({ entity, certain, workload, text });
    }
  }
  return found;
}

export const mayStop = (scenario: Scenario, entity: Entity): string =>
  `${capitalised(described(scenario, entity))} may stop working: it depends on facts that the scenario lacks.`;

function failureOf(engine: Engine, check: Entity): string | undefined {
  const { result, failures } = runCheck(engine, check);
  const isFlipped = check.question && result !== undefined && result !== check.result;
  return isFlipped
    ? capitalised(engine.explain(check.question).summary.replace(/^(?:Yes|No), /, 'now '))
    : failures[0];
}

function* failingChecks(before: Engine, after: Engine, fallout: Fallout): Search<Break[]> {
  const found: Break[] = [];
  for (const check of after.scenario.ofType('check')) {
    if (!before.scenario.find(check.id) || !fallout.touches(check)) continue;
    yield;
    const is = checkTruth(after, check);
    if (is < YES && is < checkTruth(before, check))
      found.push({
        entity: check,
        certain: true,
        text: () => `A pinned check fails. ${failureOf(after, check)}`,
      });
  }
  return found;
}

const placeName = (scenario: Scenario, entity: Entity): string =>
  entity.id === ACCOUNT ? 'the account' : described(scenario, entity);

function vacancy(scenario: Scenario, holder: Entity, duties: readonly Duty[], certain: boolean): Break {
  const posts = (): string =>
    `${listed([...new Set(duties.map(({ post }) => post.name))], 'or')} of ${someOf(duties, ({ entity }) => placeName(scenario, entity))}`;
  return {
    entity: holder,
    certain,
    text: () =>
      isGroup(holder) && isStaffed(scenario, holder.id) !== YES
        ? `Group ${holder.name} ${certain ? 'is' : 'may be'} left with no active member, so nobody acts as ${posts()}.`
        : `Without ${holder.name}, nobody ${certain ? 'is' : 'is known to be'} left as ${posts()}.`,
  };
}

/** The owning groups that lose their last active member, and the places that lose their last admin. */
function vacancies({ scenario: before }: Engine, { scenario }: Engine, edits: readonly Edit[]): Break[] {
  const edited = [...new Set(edits.map(editedId))];
  const isAboutPeople = (id: Id): boolean => isPrincipalId(id) || before.find(id)?.admins !== undefined;
  if (!edited.some(isAboutPeople)) return [];
  const found: Break[] = [];
  for (const [id, duties] of dutiesByHolder(before)) {
    const holder = scenario.find(id);
    // What one user owned shows as theirs to hand over. A group's loss is the one that goes unnoticed.
    const held = duties.filter(({ post }) => post.key === 'admins' || (holder && isGroup(holder)));
    if (!holder || held.length === 0) continue;
    const isThere = isStaffed(scenario, id) === YES;
    const emptied = held.flatMap((duty) => {
      const entity = scenario.find(duty.entity.id);
      if (!entity || !duty.post.inCharge || (isThere && entity === duty.entity)) return [];
      const truth = isFilled(scenario, { ...duty, entity });
      const wasTheirs = truth < isFilled(before, duty) && isStaffed(before, id) !== NO;
      const isKept = duty.post.key === 'admins' || dutiesOn(entity).some((each) => each.holder === id);
      return wasTheirs && isKept ? [{ duty, certain: truth === NO }] : [];
    });
    if (emptied.length === 0) continue;
    const lost = emptied.map(({ duty }) => duty);
    const certain = emptied.some((each) => each.certain);
    found.push(vacancy(scenario, holder, lost, certain));
  }
  return found;
}

/** Everything that these edits spoil. `after` is `before` with them. */
export function* breaksOf(before: Engine, after: Engine, edits: readonly Edit[]): Search<Break[]> {
  const fallout = yield* Fallout.of(before, after);
  return [
    ...(yield* brokenGuardrails(before, after)),
    ...vacancies(before, after, edits),
    ...(yield* stoppages(before, after, fallout)),
    ...(yield* failingChecks(before, after, fallout)),
  ];
}
