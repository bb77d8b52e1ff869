import type { Engine } from '../../engine/engine';
import { bothBits, countBits, hasBit } from '../../engine/evaluate/crowd';
import { ACCOUNT_USERS, isPrincipalId, type Entity, type Id } from '../../model/entity';
import { compareNames } from '../../model/names';
import type { Scenario } from '../../model/scenario';
import { isGroup } from '../../model/types';
import { counted } from '../../model/wording';
import { inNameOrder } from './name-order';
import { labelOf, PAGE, type Folding, type Node } from './nodes';
import type { Roster } from './roster';

const MOST_BOXES = 12;
const FIRST_GROUPS = 8;
const MOST_NAMED = 2;

/** How much each principal is named on containers, where a catalog counts as much as many schemas. */
function standings(scenario: Scenario): Map<Id, number> {
  const found = new Map<Id, number>();
  for (const { type, owner, admin, admins = [], grants = [] } of scenario.ofType(
    'metastore',
    'catalog',
    'schema',
    'workspace',
  ))
    for (const id of [owner, admin, ...admins, ...grants.map(({ to }) => to)])
      if (id !== undefined) found.set(id, (found.get(id) ?? 0) + (type === 'schema' ? 1 : 10));
  return found;
}

/**
 * The principals' side. Everyone is in at least one box: a group's, or that of those who are in none. `engine` has the
 * stand-ins, which count as members but get no box.
 */
export function whoNodes(folding: Folding, engine: Engine, roster: Roster): Node[] {
  const { scenario } = folding;

  const real = roster.bitsOf(scenario.idsOf('user').concat(scenario.idsOf('servicePrincipal')));

  function captionOf(group: Entity): string {
    const members = bothBits(real, roster.membersOf(engine, [group.id]));
    const count = countBits(members);
    if (engine.membership.opennessOf(group.id).length > 0)
      return count > 0 ? `at least ${counted(count, 'member')}` : 'members not known';
    if (count === 0) return 'no members yet';
    return count > MOST_NAMED
      ? counted(count, 'member')
      : roster
          .idsIn(members)
          .map((id) => scenario.get(id).name)
          .sort(compareNames)
          .join(', ');
  }

  function show(entity: Entity, within = ''): Node {
    const { id, type, name } = entity;
    const key = `${within}/${id}`;
    const caption = isGroup(entity)
      ? captionOf(entity)
      : entity.active === false
        ? 'deactivated'
        : labelOf(type);
    const members = (entity.members ?? []).map((each) => scenario.get(each));
    const list = (): Node[] => {
      const sorted = inNameOrder(scenario, members).sort((a, b) => Number(isGroup(b)) - Number(isGroup(a)));
      return folding.page(`${key}/more`, sorted, PAGE, (each) => show(each, key), 'member');
    };
    return folding.opening({ key, id, type, name, caption, ids: [id], isDeep: true }, members, list, false);
  }

  const groups = inNameOrder(scenario, scenario.ofType('group')).filter(({ id }) => id !== ACCOUNT_USERS);
  const grouped = roster.membersOf(
    engine,
    groups.map(({ id }) => id),
  );
  const isListed = (each: Entity): boolean => each.active !== false || folding.isRevealed(each);
  const standing = standings(scenario);
  // A service principal in a group is told by that group, unless it has rights of its own on a container.
  const standsAlone = (each: Entity): boolean =>
    isListed(each) &&
    (!hasBit(grouped, each.id) ||
      folding.isRevealed(each) ||
      (each.type !== 'user' && standing.has(each.id)));
  const others = [
    scenario.ofType('servicePrincipal').filter(standsAlone),
    scenario.ofType('user').filter(standsAlone),
    // A recipient whose metastore is in the scenario is drawn as the catalog that mounts its shares.
    scenario.ofType('recipient').filter((each) => each.metastore === undefined || folding.isRevealed(each)),
  ].flatMap((list) => (list.length > 0 ? [inNameOrder(scenario, list)] : []));
  const pinnedOnly = inNameOrder(
    scenario,
    [scenario.get(ACCOUNT_USERS), ...scenario.ofType('localGroup')].filter((each) =>
      folding.isRevealed(each),
    ),
  );

  const fitsGroups = groups.length + others.length <= MOST_BOXES;
  const sizeOf = ({ members }: Entity): number => members?.length ?? 0;
  if (!fitsGroups)
    groups.sort((a, b) => (standing.get(b.id) ?? 0) - (standing.get(a.id) ?? 0) || sizeOf(b) - sizeOf(a));
  let room = fitsGroups ? MOST_BOXES - groups.length - others.length : 0;
  return [
    ...pinnedOnly.map((each) => show(each)),
    ...folding.page('groups', groups, fitsGroups ? groups.length : FIRST_GROUPS, show),
    ...others.flatMap((list) => {
      const unpinned = list.filter((each) => !folding.isRevealed(each)).length;
      const fits = unpinned - 1 <= room;
      if (fits) room -= unpinned - 1;
      const { type, id } = list[0] as Entity;
      const caption = type === 'user' ? 'in no group' : isPrincipalId(id) ? '' : 'outside the account';
      return folding
        .page(`${type}s`, list, fits ? list.length : 0, show)
        .map((node) => (node.state === 'more' ? { ...node, caption } : node));
    }),
  ];
}
