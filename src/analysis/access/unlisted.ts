import { isUnknown, type Entity } from '../../model/entity';
import { described } from '../../model/names';
import type { Scenario } from '../../model/scenario';
import { someOf } from '../../model/wording';

/** The places that may hold objects which the scenario does not list. */
export const partlyListed = (scenario: Scenario): Entity[] =>
  scenario.ofType('metastore', 'workspace', 'hiveCatalog').filter((place) => isUnknown(place, 'objects'));

export function unlistedText(scenario: Scenario): string | false {
  const places = someOf(partlyListed(scenario), (place) => described(scenario, place));
  return places !== '' && `The scenario does not list every object in ${places}.`;
}
