import { Engine } from '../../engine/engine';
import { asBits, bothBits, idsIn } from '../../engine/evaluate/crowd';
import { routeText } from '../../engine/explain/leaf-step';
import { commit } from '../../model/commit';
import { replay } from '../../model/edits';
import { rightsHeld, type Entity, type Id, type Question } from '../../model/entity';
import type { Right } from '../../model/rights';
import type { Work } from '../../model/work';
import { listableActions } from '../../rules/actions';
import { isPartlyListed } from '../access/unlisted';
import { hasDifference } from '../diff/diff';
import { changedHolders } from '../diff/entry-changes';

export const MOST_REVOKES_TRIED = 40;
const AS_STAFFED = { isOfPresentMembers: true };

export interface Revoke {
  readonly on: Entity;
  readonly key: 'grants' | 'acl';
  readonly to: Id;
  readonly right: Right;
}

/** One that changes no answer. Without a remaining route, the right added nothing. */
interface IdleRevoke extends Revoke {
  readonly remaining?: { readonly text: string; readonly question: Question };
}

export function revokes(before: Engine, after: Engine): Revoke[] {
  return after.scenario.changedSince(before.scenario).flatMap((id) => {
    const [was, on] = [before.scenario.find(id), after.scenario.find(id)];
    const key = was?.grants ? 'grants' : 'acl';
    if (!was || !on || was[key] === on[key]) return [];
    return changedHolders(was[key], on[key]).flatMap((to) => {
      const [had, has] = [rightsHeld(was[key], to), rightsHeld(on[key], to)];
      // One level in place of another is no revoke.
      if (!after.scenario.find(to) || (key === 'acl' && has.length > 0)) return [];
      return had.filter((right) => !has.includes(right)).map((right) => ({ on, key, to, right }));
    });
  });
}

/** How a member of the grantee still holds what was revoked, going by the questions that it used to help with. */
function remainingRoute(restored: Engine, after: Engine, { on, to, right }: Revoke): IdleRevoke['remaining'] {
  const { membership, scenario } = after;
  const [who = to] = idsIn(
    bothBits(membership.people, asBits(membership.crowdOf(to), membership.words).sure),
  );
  const workspace =
    scenario.enclosing(on, 'workspace')?.id ??
    scenario
      .idsOf('workspace')
      .find((id) => scenario.get(id).metastore === scenario.enclosing(on, 'metastore')?.id) ??
    scenario.idsOf('workspace')[0];
  const samples = new Map([on, ...scenario.descendants(on.id)].map((entity) => [entity.type, entity]));
  for (const object of samples.values()) {
    for (const action of listableActions(object.type)) {
      const question = { who, action, object: object.id, workspace };
      const used = restored
        .explain(question)
        .steps.find((step) =>
          step.routes.some(
            (route) => route.on.id === on.id && route.right === right && route.through.at(-1)?.id === to,
          ),
        );
      const route =
        used && after.explain(question).steps.find((step) => step.required === used.required)?.routes[0];
      if (route) return { text: `another route remains: ${routeText(route)}`, question };
    }
  }
  return undefined;
}

const FOUND = new WeakMap<Engine, { readonly before: Engine; readonly idle: readonly IdleRevoke[] }>();

/** Among the first revokes of a change. What breaks and what is noted both ask, and must agree. */
export function* idleRevokes(before: Engine, after: Engine): Work<readonly IdleRevoke[]> {
  const known = FOUND.get(after);
  if (known?.before === before) return known.idle;
  const idle: IdleRevoke[] = [];
  for (const revoke of revokes(before, after).slice(0, MOST_REVOKES_TRIED)) {
    const { on, key, to, right } = revoke;
    const undone = commit(after.scenario, [{ op: 'give', id: on.id, key, to, right }]);
    if (!undone.ok) continue;
    const restored = new Engine(undone.scenario);
    // An object that is not listed may lie behind the right, or need it of the group that owns it.
    const isPartial = isPartlyListed(after.scenario, on.id);
    // From the later version, whose links are then worked out once for all of them.
    if (yield* hasDifference(after, restored, isPartial && key === 'grants' ? {} : AS_STAFFED)) continue;
    const remaining = remainingRoute(restored, after, revoke);
    if (!remaining && isPartial) continue;
    // Two grants that work only together each seem idle once the other is gone.
    const alone = (): Engine =>
      new Engine(replay(before.scenario, [{ op: 'take', id: on.id, key, to, right }]));
    if (!remaining && (yield* hasDifference(before, alone(), AS_STAFFED))) continue;
    idle.push({ ...revoke, remaining });
  }
  FOUND.set(after, { before, idle });
  return idle;
}
