import type { Deed, Entity, EntityType, Fields, Id, Ref } from '../../model/entity';
import { HIVE_CATALOG, isHiveName, isHiveType } from '../../model/hive';
import { described } from '../../model/names';
import { ASKABLE_TYPES } from '../../model/question';
import { Refusal } from '../../model/refusal';
import type { Scenario } from '../../model/scenario';
import { allNamed, isPattern, parseSelector, patternTest, selected } from '../../model/selectors';
import { childTypesOf, FOLDERS, isSecurableType } from '../../model/types';
import { listed } from '../../model/wording';
import { doingNamed } from '../access/kinds';
import { hidingWays, partlyListed } from '../access/unlisted';
import { StandIns } from '../stand-ins';
import type { Audience } from './audience';
import { actionsFor, holdsNoData, typesFor, type GuardrailScope, type Target } from './scope';
import { SelectorTest } from './selector-test';

function placesNamed(scenario: Scenario, words: readonly string[] | undefined): Id[] | undefined {
  if (!words?.length) return undefined;
  const ids = new Set(words.flatMap((text) => selected(scenario, text, 'workspace').map(({ id }) => id)));
  if (ids.size === 0) throw new Refusal(`It selects no workspace: none matches ${listed(words, 'or')}.`);
  return [...ids];
}

/** What the guardrail itself is about, and then what else someone must be able to do to break it. */
export function deedsOf({ never, always, object, tag, together = [] }: Fields): Deed[] {
  return [{ action: never?.length ? never : (always ?? []), object, tag }, ...together];
}

/** One list for each of the guardrail's deeds. It refuses a guardrail that cannot mean what it says. */
export function targetsOf(scope: GuardrailScope, scenario: Scenario, guardrail: Entity): Target[][] {
  const places = placesNamed(scenario, guardrail.workspace);
  return deedsOf(guardrail).map(({ action, object, tag }, at) => {
    const isRequired = at === 0 && !guardrail.never?.length;
    const targets = action.map(doingNamed).map((doing): Target => {
      const isRead = typesFor('read').some((type) => actionsFor(type, 'read').some((name) => name === doing));
      const unmasked = at === 0 && guardrail.unmasked && (doing === 'read' || isRead);
      return { doing, object, tag, places, isRequired, unmasked };
    });
    const idle = targets.find(({ doing }) => typesFor(doing).length === 0);
    if (idle)
      throw new Refusal(`"${idle.doing}" needs an argument, which a guardrail cannot give. Name its kind.`);
    if (targets.some((target) => scope.selection(target).objects.length > 0)) return targets;
    const where = [object && `in ${listed(object, 'or')}`, tag && `tagged ${listed(tag, 'or')}`].filter(
      Boolean,
    );
    throw new Refusal(
      `It selects no object: there is nothing to ${[listed(action, 'or'), ...where].join(' ')}.`,
    );
  });
}

/** A workspace holds its Hive metastore too. */
const canHold = ({ type: home }: Entity, type: EntityType): boolean =>
  home === 'hiveCatalog' ? isHiveType(type) : isSecurableType(type) === (home === 'metastore');

/** Hive objects share their type words with Unity Catalog's, and their names all start alike. */
function mayMatch(pattern: string, type: EntityType): boolean {
  if (!isHiveType(type)) return true;
  if (type === 'hiveCatalog') return patternTest(pattern)(HIVE_CATALOG);
  const head = pattern.slice(0, pattern.indexOf('*')).toLowerCase();
  return HIVE_CATALOG.startsWith(head) || isHiveName(head);
}

const isAsked = (scenario: Scenario, { places }: Target, home: Entity): boolean => {
  const workspace = scenario.enclosing(home, 'workspace');
  return !workspace || !places || places.includes(workspace.id);
};

/** The places where something that is not listed may hand on what a target selects. Recipients are in no workspace. */
export const unlistedCarriersOf = (
  scenario: Scenario,
  target: Target,
  objects: readonly Ref[],
  recipients: readonly Id[],
): Entity[] =>
  hidingWays(scenario, target.doing, objects, target.places ? [] : recipients).filter((home) =>
    isAsked(scenario, target, home),
  );

/** The places that may hold more of what a target selects than the scenario lists, or more ways to what is forbidden. */
export function unlistedIn(
  scenario: Scenario,
  target: Target,
  objects: readonly Ref[],
  { recipients }: Audience,
): string[] {
  const { doing, object, isRequired } = target;
  const mayHoldMore = (home: Entity, text: string): boolean => {
    const { name, types } = parseSelector(text, 'object');
    if (isPattern(name))
      return types.some((type) => type !== 'metastore' && canHold(home, type) && mayMatch(name, type));
    const named = allNamed(scenario, name, types);
    // A name means its namesakes in every metastore and workspace.
    const couldHold = ({ type }: Entity): boolean =>
      type !== 'metastore' && type !== 'workspace' && canHold(home, type);
    if (named.some(couldHold) && !named.some(({ id }) => scenario.isWithin(id, home.id))) return true;
    return named.some(
      ({ id, type }) =>
        scenario.isWithin(home.id, id) ||
        (scenario.isWithin(id, home.id) &&
          (FOLDERS.includes(type) || childTypesOf(type).some((each) => ASKABLE_TYPES.includes(each)))),
    );
  };
  const holders = partlyListed(scenario)
    .filter((home) => isAsked(scenario, target, home) && typesFor(doing).some((type) => canHold(home, type)))
    .filter((home) => !object || object.some((text) => mayHoldMore(home, text)));
  const lacks = (home: Entity): string =>
    `The scenario does not list all that is in ${described(scenario, home)}`;
  if (holders.length > 0 || isRequired) return holders.map((home) => `${lacks(home)}.`);
  return unlistedCarriersOf(scenario, target, objects, [...recipients.keys()]).map(
    (home) => `${lacks(home)}, where something may hand the data on.`,
  );
}

/** A version with a new table in each empty catalog or schema that one of these guardrails names. */
export function withNewTables(
  scenario: Scenario,
  guardrails: readonly Entity[],
): { scenario: Scenario; standIns: ReadonlyMap<Id, Id> } {
  const words = new Set(guardrails.flatMap(deedsOf).flatMap(({ object = [] }) => object));
  const empty = scenario
    .ofType('catalog', 'schema')
    .filter((each) => words.size > 0 && holdsNoData(scenario, each.id));
  const reach = new SelectorTest(scenario, empty.length > 0 ? [...words] : []);
  const standIns = new StandIns([scenario]);
  const homes = empty.filter(reach.names).flatMap((container) => {
    const schemas = scenario.children(container.id, 'schema');
    return schemas.length > 0 ? schemas : container;
  });
  for (const home of new Set(homes)) standIns.object(home);
  return { scenario: standIns.versions[0] as Scenario, standIns: standIns.made };
}
