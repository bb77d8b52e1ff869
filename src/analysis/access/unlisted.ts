import { isRecipientAction } from '../../engine/evaluate/request';
import { isId, isUnknown, type Entity, type Id, type Ref } from '../../model/entity';
import { described } from '../../model/names';
import type { Scenario } from '../../model/scenario';
import { SCHEMA_OBJECTS } from '../../model/types';
import { someOf } from '../../model/wording';
import { downstreamOf, flowsIn } from './flows';
import { isKind, type Doing } from './kinds';
import { metastoresFor } from './unplaced';
import { READABLE } from './ways';

/** The places that may hold objects which the scenario does not list. */
export const partlyListed = (scenario: Scenario): Entity[] =>
  scenario.ofType('metastore', 'workspace', 'hiveCatalog').filter((place) => isUnknown(place, 'objects'));

/** Whether an object is, or lies in, one of those places. */
export const isPartlyListed = (
  scenario: Scenario,
  id: Id,
  places: readonly Entity[] = partlyListed(scenario),
): boolean => places.some((place) => scenario.isWithin(id, place.id));

export function unlistedText(scenario: Scenario, places = partlyListed(scenario)): string | false {
  const names = someOf(places, (place) => described(scenario, place));
  return names !== '' && `The scenario does not list every object in ${names}.`;
}

/** Of those places, the ones where an unlisted view, share, dashboard or app may hand on the data of these objects. */
function hidingCarriers(scenario: Scenario, objects: readonly Ref[]): Entity[] {
  const places = partlyListed(scenario);
  if (places.length === 0) return places;
  const ids = objects.filter(isId);
  const sources = flowsIn(scenario).mayMount ? [...downstreamOf(scenario, ids)] : ids;
  return places.filter((place) => {
    const homes = [place.id, ...(place.type === 'workspace' ? metastoresFor(scenario, place) : [])];
    return sources.some((id) => {
      const source = scenario.get(id);
      if (!READABLE.includes(source.type)) return false;
      // Files can be registered anywhere.
      const hasFiles = source.path !== undefined || isUnknown(source, 'path');
      return hasFiles || homes.some((home) => home !== undefined && scenario.isWithin(id, home));
    });
  });
}

/** Where an unlisted object may let someone do this: any carrier under `read`, and otherwise a share, for these recipients. */
export function hidingWays(
  scenario: Scenario,
  doing: Doing,
  objects: readonly Ref[],
  recipients: readonly Id[],
): Entity[] {
  if (doing === 'read') return hidingCarriers(scenario, objects);
  if (
    recipients.length === 0 ||
    isKind(doing) ||
    !SCHEMA_OBJECTS.some((type) => isRecipientAction(type, doing))
  )
    return [];
  return hidingCarriers(scenario, objects).filter(({ id }) =>
    recipients.some((each) => scenario.get(each).parent === id),
  );
}
