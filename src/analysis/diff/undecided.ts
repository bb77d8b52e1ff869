import { hasBit, intersect } from '../../engine/evaluate/crowd';
import {
  isPrincipalId,
  isUnknown,
  rightsHeld,
  type Entity,
  type EntityType,
  type Id,
} from '../../model/entity';
import { FIELDS, isFieldKey } from '../../model/fields';
import { cached } from '../../model/maps';
import { described } from '../../model/names';
import type { Right } from '../../model/rights';
import { counted, listed } from '../../model/wording';
import type { FactKey } from '../../rules/footprint';
import { isPartlyListed, partlyListed } from '../access/unlisted';
import { everyoneInLines } from '../people/headcount';
import { changedHolders } from './entry-changes';
import { factText, markText } from './fact-text';
import type { DiffInquiry } from './inquiry';
import type { DiffLine } from './lines';
import { BOOKKEEPING } from './other-changes';
import { addMembers } from './regrouping';
import type { ToldFacts } from './told-facts';

const MOST_NAMED = 50;

function entryChanges(inquiry: DiffInquiry, id: Id, isUntold: (to: Id, right: Right) => boolean): string[] {
  const [was, is] = inquiry.versions.map(({ scenario }) => scenario.find(id));
  const key = was?.acl || is?.acl ? 'acl' : 'grants';
  const it = described(inquiry.home(id), inquiry.home(id).get(id));
  return changedHolders(was?.[key], is?.[key]).flatMap((to) => {
    const [had, has] = [rightsHeld(was?.[key], to), rightsHeld(is?.[key], to)];
    const only = (ours: readonly Right[], theirs: readonly Right[]): string =>
      listed(ours.filter((right) => !theirs.includes(right) && isUntold(to, right)));
    const [who, lost, gained] = [inquiry.home(to).get(to).name, only(had, has), only(has, had)];
    if (gained) return `${who} now has ${gained} on ${it}${lost && `, in place of ${lost}`}.`;
    return lost ? `${who} no longer has ${lost} on ${it}.` : [];
  });
}

function memberChanges(inquiry: DiffInquiry, id: Id, isUntold: (member: Id) => boolean): string[] {
  const [was, is] = inquiry.versions.map(({ scenario }) => scenario.find(id));
  const sentences = (verb: string, ours?: Entity, theirs?: Entity): string[] => {
    const others = new Set(theirs?.members);
    return (ours?.members ?? [])
      .filter((member) => !others.has(member) && isUntold(member))
      .map(
        (member) =>
          `${inquiry.home(member).get(member).name} is ${verb} listed in ${ours?.type === 'workspace' ? 'workspace' : 'group'} ${ours?.name}.`,
      );
  };
  return [...sentences('no longer', was, is), ...sentences('now', is, was)];
}

/** The other facts that name who holds something. */
const HOLDINGS: readonly FactKey[] = [
  'owner',
  'creator',
  'admin',
  'admins',
  'usedBy',
  'tokenUsers',
  'assigners',
  'entitlements',
  'denies',
];

/** Whether what is not known under this mark may name a group. */
function mayNameGroup(mark: string): boolean {
  if (!isFieldKey(mark)) return mark === 'policies' || mark === 'objects';
  const field = FIELDS[mark];
  return 'targets' in field && field.targets.includes('group');
}

const CONTAINERS: readonly EntityType[] = ['metastore', 'catalog', 'schema'];

/** Whether a change is one that shows only on other objects, of which these places may hold some. */
function isForUnlisted(
  inquiry: DiffInquiry,
  places: readonly Entity[],
  id: Id,
  keys: readonly FactKey[],
): boolean {
  const scenario = inquiry.home(id);
  const entity = scenario.get(id);
  // These let someone run a job as a service principal, and put a tag on an object.
  if (keys.includes('usedBy')) return places.some(({ type }) => type === 'workspace');
  if (keys.includes('assigners')) return true;
  const holdsObjects = ({ type }: Entity): boolean => CONTAINERS.includes(type);
  const isOpen = (each: Entity): boolean => holdsObjects(each) && isPartlyListed(scenario, each.id, places);
  if (entity.type === 'policy')
    return (
      isOpen(scenario.get(entity.parent)) &&
      keys.some((key) => key !== 'comment' && !BOOKKEEPING.includes(key))
    );
  if (!keys.includes('tags') || !isOpen(entity)) return false;
  const mayTestTags = (holder: Entity): boolean =>
    (scenario.isWithin(id, holder.id) || scenario.isWithin(holder.id, id)) &&
    (isUnknown(holder, 'policies') ||
      scenario.children(holder.id, 'policy').some(({ when }) => when !== undefined));
  return scenario.ofType(...CONTAINERS).some(mayTestTags);
}

/** Whether the change may work through a name that the scenario does not show, which no comparison can follow. */
export function mayWorkUnseen(inquiry: DiffInquiry, isWanted: (id: Id) => boolean): boolean {
  const { impact, seeds, people, after } = inquiry;
  if ([...impact.clouded].some(isWanted)) return true;
  // A right on a whole place may be for a type of object of which none is listed.
  const places = partlyListed(after.scenario);
  const covering = places.flatMap(({ id }) => [
    id,
    ...after.scenario.children(id, 'rootAcl').map((each) => each.id),
  ]);
  if (
    covering.some(
      (id) => isWanted(id) && seeds.edited.get(id)?.some((key) => key === 'grants' || key === 'acl'),
    )
  )
    return true;
  // So may one on a container, such as USE SCHEMA on a catalog of which no schema is listed.
  const isPartial = (id: Id): boolean =>
    !!after.scenario.find(id) && isPartlyListed(after.scenario, id, places);
  if ([...seeds.forSomeInside].some((id) => isPartial(id) && isWanted(id))) return true;
  if (
    places.length > 0 &&
    [...seeds.edited].some(([id, keys]) => isForUnlisted(inquiry, places, id, keys) && isWanted(id))
  )
    return true;
  // Whoever comes or goes may hold something on what is not listed.
  const comesOrGoes = ([id, keys]: [Id, readonly FactKey[]]): boolean =>
    isPrincipalId(id) && hasBit(people, id) && (inquiry.passing.has(id) || keys.includes('active'));
  if (places.some(({ id }) => isWanted(id)) && [...seeds.edited].some(comesOrGoes)) return true;
  return (
    intersect(people, seeds.regrouping.moved) &&
    after.scenario.all().some(({ id, unknown }) => unknown?.some(mayNameGroup) && isWanted(id))
  );
}

/**
 * For a change with answers that are unknown on both sides: who holds something else, where neither the lines nor `told`
 * say so. `isShown` says whether the lines speak of an entity.
 */
export function undecidedChanges(
  inquiry: DiffInquiry,
  lines: readonly DiffLine[],
  told: ToldFacts,
  isWanted: (id: Id) => boolean,
  isShown: (id: Id) => boolean,
): string[] {
  const { seeds, versions, passing } = inquiry;
  const inLines = everyoneInLines(
    lines.filter(({ kind, principals: [first] }) => kind !== 'uncertain' || !passing.has(first as Id)),
  ).principals;
  const moving = new Map<Id, boolean>();
  const moves = (principal: Id): boolean =>
    cached(moving, principal, () => {
      const members = new Int32Array(seeds.words);
      addMembers(members, principal, versions);
      return intersect(members, inLines);
    });
  const changes = [...seeds.edited].flatMap(([id, keys]) => {
    const [was, is] = versions.map(({ scenario }) => scenario.find(id));
    if (!(was && is) && lines.length > 0) return [];
    const members = memberChanges(inquiry, id, (member) => inquiry.covers(member) && !moves(member));
    if (!isWanted(id)) return members;
    const passedDown = told.passedDown.get(id) ?? [];
    const isUntold = (to: Id, right: Right): boolean =>
      inquiry.covers(to) &&
      !(isShown(id) && moves(to)) &&
      !passedDown.some((holder) => holder.who === to && holder.right === right);
    const facts = (was && is && !isShown(id) ? keys : [])
      .filter((key) => !told.has({ id, key }))
      .flatMap((key) =>
        HOLDINGS.includes(key)
          ? factText(inquiry, { id, key })
          : was && is && (key === 'grants' || key === 'acl')
            ? markText(described(inquiry.after.scenario, is), was, is, key)
            : [],
      );
    return [
      ...members,
      ...entryChanges(inquiry, id, isUntold),
      ...facts.flatMap((text) => (text ? `${text}.` : [])),
    ];
  });
  if (changes.length === 0 && lines.length > 0) return [];
  const more = changes.length - MOST_NAMED;
  return [
    ...changes.slice(0, MOST_NAMED),
    ...(more > 0 ? [`The same goes for ${counted(more, 'more change')}.`] : []),
    'Some answers that the change bears on are unknown before and after it, so they may differ.',
  ];
}
