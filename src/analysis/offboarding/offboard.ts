import { Engine } from '../../engine/engine';
import { commit } from '../../model/commit';
import { Editor } from '../../model/editor';
import { replay, setEdit, type Edit } from '../../model/edits';
import type { Entity, Id } from '../../model/entity';
import { Refusal } from '../../model/refusal';
import { byCreation, type Scenario } from '../../model/scenario';
import type { Work } from '../../model/work';
import { handOver, type Duty } from '../../rules/duties';
import { MAYBE, NO } from '../../rules/requirement';
import { breaksOf, mayStop, type Break } from '../breaks/breaks';
import { dutiesByHolder } from '../breaks/duty-holders';
import { exposures, withRisks } from '../breaks/endangered';
import { firstUncleared, unclearedText } from '../breaks/uncleared';
import { diffInSlices } from '../diff/diff';
import { withEnablingSteps } from '../fixes/enabling';
import { keepWorking } from '../fixes/repair';
import type { Search } from '../search/plans';
import { isFilled, isStaffed, standIns, successorFor } from '../search/successors';

export interface Succession {
  readonly entity: Entity;
  /** "owner", "only admin", "owner, through people_ops". */
  readonly role: string;
  /** Absent where nobody in the scenario is an obvious choice. */
  readonly to?: Entity;
}

export interface Offboarding {
  /** What stops working, or may, if the principal is deactivated and nothing else is done. */
  readonly breaks: readonly Break[];
  readonly successions: readonly Succession[];
  /** What it takes to make the hand-overs, and for everything to go on working after them. */
  readonly grants: readonly Edit[];
  /** The hand-overs, the grants and the deactivation, in the order in which to make them. */
  readonly edits: readonly Edit[];
  /** What stops working all the same, or may. */
  readonly remaining: readonly Break[];
}

/** The posts that nobody fills without the leaver: their own, and those of groups in which they are the last. */
function dutiesOf({ scenario, membership }: Engine, leaver: Id): Duty[] {
  const held = dutiesByHolder(scenario);
  const posts = new Map<string, Duty>();
  for (const holder of membership.ancestry(leaver).keys())
    if (held.has(holder) && isStaffed(scenario, holder, leaver) === NO)
      for (const duty of held.get(holder) ?? []) {
        const key = `${duty.entity.id} ${duty.post.key}`;
        if (!posts.has(key) && isFilled(scenario, duty, leaver) === NO) posts.set(key, duty);
      }
  return [...posts.values()].sort((a, b) => byCreation(a.entity, b.entity));
}

function roleIn(scenario: Scenario, { post, holder }: Duty, leaver: Id): string {
  const name = post.key === 'admins' ? `only ${post.name}` : post.name;
  return holder === leaver ? name : `${name}, through ${scenario.get(holder).name}`;
}

/** What would have broken, and is not known to work after the hand-over. */
function* unsureOf(after: Engine, breaks: readonly Break[], listed: readonly Break[]): Search<Break[]> {
  const seen = new Set(listed.map(({ entity }) => entity.id));
  const unsure: Break[] = [];
  for (const { entity, workload } of breaks) {
    if (seen.has(entity.id) || workload?.probe.truth(after) !== MAYBE) continue;
    seen.add(entity.id);
    unsure.push({ entity, certain: false, text: () => mayStop(after.scenario, entity) });
    yield;
  }
  return unsure;
}

/** Others lose access only through something that stops. Who does is worked out only if something could miss it. */
function* spoiled(before: Engine, after: Engine, edits: readonly Edit[]): Work<Break[]> {
  const breaks = yield* breaksOf(before, after, edits);
  const stopped = new Set(breaks.flatMap(({ entity, workload }) => (workload ? entity.id : [])));
  let isExposed = false;
  for (const exposure of stopped.size > 0 ? exposures(before, after, () => true, stopped) : []) {
    if ((isExposed = exposure !== undefined)) break;
    yield;
  }
  const keeps = (id: Id): boolean => stopped.has(id);
  const lines = isExposed ? (yield* diffInSlices(before, after, { keeps })).lines : [];
  const found = yield* withRisks(before, after, breaks, lines);
  const entity = found.length === 0 ? yield* firstUncleared(before, after) : undefined;
  return entity ? [{ entity, certain: false, text: () => unclearedText(after.scenario, entity) }] : found;
}

/** What breaks when a user or service principal is deactivated, and what to hand to whom first. */
export function* offboard(current: Engine, leaving: Id, successor?: Id): Work<Offboarding> {
  const { scenario } = current;
  const [leaver, chosen] = [scenario.get(leaving), scenario.find(successor)];
  if (leaver.type !== 'user' && leaver.type !== 'servicePrincipal')
    throw new Refusal('Only a user or service principal can be deactivated.');
  if (chosen && isStaffed(scenario, chosen.id, leaving) === NO)
    throw new Refusal(
      `${chosen.name} cannot take over. Choose someone who is active and stays, or a group with such a member.`,
    );
  const deactivation = setEdit(leaving, 'active', false);
  // For someone who has left already, the question is what worked while they were here.
  const before =
    leaver.active === false ? new Engine(replay(scenario, [setEdit(leaving, 'active', undefined)])) : current;
  const breaks = yield* spoiled(before, new Engine(replay(scenario, [deactivation])), [deactivation]);

  const editor = new Editor(scenario);
  const successions: Succession[] = [];
  for (const duty of dutiesOf(before, leaving)) {
    const [standIn] = chosen ? standIns(scenario, duty, chosen.id, leaving) : [];
    const to = standIn ?? successorFor(scenario, duty, { leaving });
    successions.push({ entity: duty.entity, role: roleIn(scenario, duty, leaving), to });
    if (to) handOver(editor, duty, to.id);
    yield;
  }
  const handOvers = yield* withEnablingSteps(current, editor.edits);
  const mender = new Editor(replay(scenario, [...handOvers, deactivation]));
  const after = yield* keepWorking(before, mender);
  const edits = [...handOvers, ...mender.edits, deactivation];
  const handedOver = new Set(editor.edits);
  const grants = [...handOvers.filter((edit) => !handedOver.has(edit)), ...mender.edits];
  const committed = commit(scenario, edits);
  if (!committed.ok) throw new Refusal(committed.problems[0]?.message);
  const remaining = yield* spoiled(before, after, edits);
  const unsure = yield* unsureOf(after, breaks, remaining);
  return { breaks, successions, grants, edits: committed.edits, remaining: [...remaining, ...unsure] };
}
