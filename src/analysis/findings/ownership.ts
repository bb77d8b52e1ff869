import type { Engine } from '../../engine/engine';
import type { Editor } from '../../model/editor';
import { ACCOUNT, type Entity, type Id } from '../../model/entity';
import { groupBy } from '../../model/maps';
import { described } from '../../model/names';
import type { Scenario } from '../../model/scenario';
import { isGroup } from '../../model/types';
import { formatCount, someOf } from '../../model/wording';
import { handOver, isInDoubt, suitsAGroup, type Duty } from '../../rules/duties';
import { NO } from '../../rules/requirement';
import { dutiesByHolder } from '../breaks/duty-holders';
import { hasNoPeople } from '../design/unfilled';
import type { Search } from '../search/plans';
import { isFilled, isStaffed, successorFor } from '../search/successors';
import { carefulCure, type Cure, type Finder, type Description } from './finding';

type Duties = readonly [Duty, ...Duty[]];

/** One finding covers all that a principal holds in one catalog, or else in one metastore or workspace. */
const scopeOf = (scenario: Scenario, entity: Entity): Entity =>
  scenario.enclosing(entity, 'catalog') ??
  scenario.enclosing(entity, 'metastore') ??
  scenario.enclosing(entity, 'workspace') ??
  entity;

function riskOf(holder: Entity): string {
  if (isGroup(holder)) return `${holder.name} has no active member, so nobody is left to look after access.`;
  return holder.active === false
    ? `${holder.name} is deactivated, so nothing that runs with their rights works, and no owner is left to look after access.`
    : 'When that one person leaves, nothing that runs with their rights works, and no owner is left to look after access.';
}

function wording(scenario: Scenario, holder: Entity, scope: Entity, duties: Duties): Description {
  const [first] = duties;
  const objects = [...new Set(duties.map(({ entity }) => entity))];
  const it = (entity: Entity): string => described(scenario, entity);
  const owns = duties.every(({ post }) => post.name === 'owner') ? 'owns' : 'owns or runs';
  if (objects.length === 1)
    return {
      title: `${holder.name} is the ${first.post.name} of ${it(first.entity)}`,
      reason: riskOf(holder),
    };
  return {
    title: `${holder.name} ${owns} ${formatCount(objects.length)} objects in ${it(scope)}`,
    reason: `${riskOf(holder)} This concerns ${someOf(objects, it)}.`,
  };
}

function create(editor: Editor, type: 'group' | 'servicePrincipal', stem: string): Id {
  let name = stem;
  for (let number = 2; editor.scenario.child(ACCOUNT, type, name); number++) name = `${stem}_${number}`;
  return editor.create(type, ACCOUNT, name).id;
}

/** A group to own securables, or a service principal to own and run things in a workspace. */
function* toNewHeir(engine: Engine, holder: Entity, scope: Entity, duties: Duties): Search<Cure[]> {
  const { scenario } = engine;
  const handing = (title: string, heirIn: (editor: Editor) => Id): Search<Cure> =>
    carefulCure(engine, title, (editor) => {
      const heir = heirIn(editor);
      for (const duty of duties) handOver(editor, duty, heir);
    });
  if (suitsAGroup(duties[0])) {
    // A group of one would be the same risk under another name.
    const colleague = successorFor(scenario, duties[0], {
      fits: ({ type }) => type === 'user',
      otherwise: scenario.ofType('workspace').flatMap(({ admins = [] }) => admins),
    });
    if (!colleague) return [];
    const members = isStaffed(scenario, holder.id) === NO ? [colleague] : [holder, colleague];
    return [
      yield* handing(`Hand over to a new group of ${someOf(members, ({ name }) => name)}`, (editor) => {
        const group = create(editor, 'group', `${scope.name}_owners`);
        for (const { id } of members) editor.link(group, 'members', id);
        return group;
      }),
    ];
  }
  // Nobody can sign in as a new service principal, so it makes no admin.
  if (duties.some(({ post }) => post.key === 'admins')) return [];
  return [
    yield* handing('Hand over to a new service principal', (editor) => {
      const runner = create(editor, 'servicePrincipal', `${scope.name}_runner`);
      editor.link(scope.id, 'members', runner);
      return runner;
    }),
  ];
}

function* cures(engine: Engine, holder: Entity, scope: Entity, duties: Duties): Search<Cure[]> {
  const successors = new Map<Duty, Entity>();
  for (const duty of duties) {
    const fits = ({ type }: Entity): boolean => !suitsAGroup(duty) || type !== 'user';
    const successor = successorFor(engine.scenario, duty, { fits });
    if (successor) successors.set(duty, successor);
    yield;
  }
  const names = someOf([...new Set(successors.values())], ({ name }) => name);
  const handAll = (editor: Editor): void => successors.forEach(({ id }, duty) => handOver(editor, duty, id));
  return [
    ...(successors.size === duties.length
      ? [yield* carefulCure(engine, `Hand over to ${names}`, handAll)]
      : []),
    ...(yield* toNewHeir(engine, holder, scope, duties)),
  ];
}

/** Securables that one user owns, and anything that a deactivated principal or a deserted group owns or runs. */
export const fragileOwners: Finder = function* (engine) {
  const { scenario } = engine;
  for (const [id, held] of dutiesByHolder(scenario)) {
    const holder = scenario.get(id);
    const isAwaited = hasNoPeople(scenario) && isGroup(holder) && !holder.members?.length;
    const isGone = !isAwaited && isStaffed(scenario, id) === NO;
    const fragile = held.filter((duty) =>
      isGone
        ? !isInDoubt(duty) && isFilled(scenario, duty) === NO
        : holder.type === 'user' && suitsAGroup(duty),
    );
    yield;
    for (const [scope, list] of groupBy(fragile, ({ entity }) => scopeOf(scenario, entity))) {
      const duties = list as [Duty, ...Duty[]];
      yield {
        kind: isGone ? 'deactivated-owner' : 'sole-owner',
        entity: duties.length === 1 ? duties[0].entity : scope,
        scope: scope.id,
        principal: id,
        describe: () => wording(scenario, holder, scope, duties),
        cures: () => cures(engine, holder, scope, duties),
      };
    }
  }
};
