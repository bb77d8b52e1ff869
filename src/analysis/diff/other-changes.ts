import { gistOf } from '../../engine/evaluate/outcomes';
import { anchorsOf } from '../../engine/evaluate/anchors';
import { ACCOUNT, isPrincipalId, isUnknown, type Entity, type Id } from '../../model/entity';
import { FIELDS, isFieldKey } from '../../model/fields';
import { cached, groupBy, newMap } from '../../model/maps';
import { described } from '../../model/names';
import { privilegesOfType } from '../../model/privileges';
import type { Scenario } from '../../model/scenario';
import { isInSchema, SCHEMA_OBJECTS, TYPES } from '../../model/types';
import { listed, someOf } from '../../model/wording';
import type { FactKey } from '../../rules/footprint';
import type { Holder } from '../../rules/requirement';
import { bodyChanges } from './body-changes';
import { factText, hasOtherValue, labelOf, STRUCTURE } from './fact-text';
import { DiffInquiry } from './inquiry';
import type { ChangedFact } from './seeds';
import type { Patch } from './shifts';
import type { ToldFacts } from './told-facts';

/** Of what Grantlab carries without evaluating it, only these are known to change nothing in Databricks. */
export const BOOKKEEPING: readonly FactKey[] = ['managedBy', 'inherited', 'imports', 'origins'];

const isCarried = (key: FactKey): boolean =>
  isFieldKey(key) && FIELDS[key].kind === 'records' && !BOOKKEEPING.includes(key) && key !== 'definition';

/** A sentence on a difference that verdicts without arguments and compute do not show. */
export interface OtherChange {
  readonly text: string;
  /** It is of something that is only carried, so its effect is not worked out. */
  readonly isUnfollowed?: boolean;
}

export const followed = (text: string): OtherChange => ({ text });
const unfollowed = (text: string): OtherChange => ({ text, isUnfollowed: true });

const isPartlyListed = (scenario: Scenario, container: Entity): boolean =>
  isUnknown(scenario.enclosing(container, 'metastore') ?? container, 'objects');

/** Grants on a container also reach what will be made in it, and what the scenario does not list. Gives those lost, then those gained. */
function unseenHolders(inquiry: DiffInquiry, id: Id): Holder[][] {
  const { scenario, stages } = inquiry.after;
  const [was, is] = [inquiry.before.scenario.find(id), scenario.find(id)];
  if (!was || !is || (is.type !== 'catalog' && is.type !== 'schema') || !inquiry.wants(id)) return [];
  const schemas = is.type === 'schema' ? [is] : scenario.children(id, 'schema');
  if (
    !isPartlyListed(scenario, is) &&
    schemas.some((schema) => scenario.children(schema.id).some(({ type }) => isInSchema(type)))
  )
    return [];
  const passedDown = anchorsOf(is.type).taps.filter(({ inherited }) => inherited);
  const holdersOf = (on: Entity): Holder[] =>
    [...new Set(passedDown.map(({ register }) => register))]
      .flatMap((register) => register.of(on, stages.root))
      .filter(
        (holder) =>
          !holder.gap &&
          SCHEMA_OBJECTS.some((type) => privilegesOfType(type).some((each) => each === holder.right)),
      );
  const [had, has] = [holdersOf(was), holdersOf(is)];
  const only = (ours: readonly Holder[], theirs: readonly Holder[]): Holder[] =>
    ours.filter(
      (holder) => !theirs.some((other) => gistOf(other) === gistOf(holder)) && inquiry.covers(holder.who),
    );
  return [only(had, has), only(has, had)];
}

function unseenReach(inquiry: DiffInquiry, id: Id, told: ToldFacts): string[] {
  const unseen = unseenHolders(inquiry, id);
  told.passedDown.set(id, unseen.flat());
  const { scenario } = inquiry.after;
  return unseen.flatMap((holders, isGained) =>
    [...groupBy(holders, ({ who }) => who)].map(([who, held]) => {
      const [rights, on] = [listed(held.map(({ right }) => right ?? '')), scenario.get(id)];
      return `${inquiry.home(who).get(who).name} ${isGained ? 'now' : 'no longer'} has ${rights} on ${described(scenario, on)}, for whatever ${isPartlyListed(scenario, on) ? 'in it is not listed' : 'is made in it'}.`;
    }),
  );
}

/** Whether the lines speak of an entity, of what it is a part of, or of something in it. */
export function showing(inquiry: DiffInquiry, patches: readonly Patch[]): (id: Id) => boolean {
  const shown = new Set<Id>();
  const show = (id: Id): void => {
    for (let at = id; !shown.has(at); at = inquiry.home(at).get(at).parent) shown.add(at);
  };
  return (id) => {
    if (shown.size === 0) for (const { objects } of patches) objects.forEach(show);
    const entity = inquiry.home(id).get(id);
    return shown.has(TYPES[entity.type].family === 'part' || isPrincipalId(id) ? entity.parent : id);
  };
}

/** Changed facts that bear on something which is unknown before and after, such as a mask among unlisted tags, but for those already `told`. */
export function cloudedChanges(
  inquiry: DiffInquiry,
  isWanted: (id: Id) => boolean,
  isShown: (id: Id) => boolean,
  told: ToldFacts,
): string[] {
  const it = (id: Id): string => described(inquiry.home(id), inquiry.home(id).get(id));
  const openingOf = ({ id, key }: ChangedFact): string | undefined => {
    const [was, is] = inquiry.versions.map(({ scenario }) => scenario.find(id));
    if (told.has({ id, key })) return undefined;
    if (
      is &&
      (key === 'rowFilter' || key === 'mask') &&
      told.protections.has(is.type === 'column' ? is.parent : id)
    )
      return undefined;
    if (was && is)
      return !STRUCTURE.includes(key) && hasOtherValue(was, is, key)
        ? `${labelOf(key)} differs on`
        : undefined;
    const { type, parent } = (is ?? was) as Entity;
    // It is listed because a statement names it, and was there before.
    if (is && type === 'column' && isUnknown(inquiry.home(parent).get(parent), 'columns'))
      return 'The change alters';
    const isPart = TYPES[type].family === 'part';
    return isPart || !isShown(id) ? `The change ${is ? 'adds' : 'removes'}` : undefined;
  };
  const byOpening = new Map<string, Map<Id, ChangedFact>>();
  for (const [facts, subjects] of inquiry.seeds.clouded)
    for (const fact of subjects.some((each) => isWanted(each) && !isShown(each)) ? facts : []) {
      const opening = openingOf(fact);
      if (opening) cached(byOpening, opening, newMap<Id, ChangedFact>).set(fact.id, fact);
    }
  return [...byOpening].map(([opening, facts]) => {
    for (const fact of facts.values()) told.add(fact);
    const [only, second] = facts.values();
    const withValues = only && !second && inquiry.isInBoth(only.id) ? factText(inquiry, only) : undefined;
    return `${withValues ?? `${opening} ${someOf([...facts.keys()], it)}`}, and what that does turns on facts that are not known.`;
  });
}

/** Its filter or mask comes or goes, which is told as such. The arguments go with it. */
function gainsOrLosesCall({ versions }: DiffInquiry, id: Id): boolean {
  const [had, has] = versions
    .map(({ scenario }) => scenario.find(id))
    .map((each) => each?.rowFilter ?? each?.mask);
  return (had === undefined) !== (has === undefined);
}

/**
 * Changed facts whose effect the lines do not show, so that a diff never reports none falsely. `isWanted` says which
 * entities bear on the objects that the filter leaves.
 */
export function factChanges(
  inquiry: DiffInquiry,
  isWanted: (id: Id) => boolean,
  isShown: (id: Id) => boolean,
  told: ToldFacts,
): OtherChange[] {
  const { seeds, filter } = inquiry;
  const asksPlainly = filter.action !== undefined && filter.via === undefined && !filter.with;
  const isNew = (id: Id): boolean => !inquiry.isInBoth(id);
  const hasMetastore = inquiry.after.scenario.children(ACCOUNT, 'metastore').length > 0;
  const changes = new Map<string, OtherChange>();
  const tell = (fact: ChangedFact, effect: string, as = followed): void => {
    const text = isWanted(fact.id) && !told.has(fact) ? factText(inquiry, fact) : undefined;
    if (!text) return;
    told.add(fact);
    const change = as(`${text}, ${effect}.`);
    changes.set(change.text, change);
  };
  for (const fact of seeds.steering) {
    const isInLines = isShown(fact.id) && (!fact.isHidden || isNew(fact.id));
    if (!isInLines && !(fact.isHidden && asksPlainly))
      tell(
        fact,
        fact.isHidden
          ? 'which matters to questions with compute, arguments or a path'
          : 'which can change what is required, or whose rights are used',
      );
  }
  for (const [id, keys] of seeds.edited)
    for (const key of keys) {
      // With no metastore, there may be nothing to ask of an account's admins.
      if (id === ACCOUNT && key === 'admins' && !isShown(id) && !hasMetastore)
        tell({ id, key }, 'which matters to what is not listed');
      // A scope also lets an app do what its lists leave out.
      const isUntold = key === 'scopes' ? !isShown(id) : isCarried(key) && !(isNew(id) && isShown(id));
      if (isUntold && !(key === 'using' && gainsOrLosesCall(inquiry, id)))
        tell({ id, key }, 'and Grantlab does not work out what that changes', unfollowed);
    }
  return [
    ...changes.values(),
    ...bodyChanges(inquiry, isWanted).map(unfollowed),
    ...[...seeds.forSome].flatMap((id) => unseenReach(inquiry, id, told)).map(followed),
  ];
}
