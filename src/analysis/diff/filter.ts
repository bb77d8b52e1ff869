import type { Id, Mutable } from '../../model/entity';
import { normalAction, resolveObject, resolveWho } from '../../model/question';
import type { Scenario } from '../../model/scenario';
import { didYouMean, Refusal } from '../../model/spelling';
import { everyAction, listableActions, typesWithAction } from '../../rules/actions';
import type { DiffFilter } from './cells';

export interface DiffFilterText {
  readonly who?: string;
  readonly action?: string;
  readonly object?: string;
}

/** Reads a filter's names in two aligned versions. One that could match nothing is refused, as it would hide every difference. */
export function resolveFilter(
  before: Scenario,
  after: Scenario,
  { who, action, object }: DiffFilterText,
): DiffFilter {
  function inEither<T>(find: (scenario: Scenario) => T): T {
    try {
      return find(after);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return find(before);
    }
  }

  function objectId(scenario: Scenario, text: string): Id {
    const ref = resolveObject(scenario, text, { anyMetastore: true });
    if (typeof ref === 'string')
      throw new Refusal(
        'A difference lists objects, not paths. Name the location, volume or table that governs it.',
      );
    return ref;
  }

  const filter: Mutable<DiffFilter> = {};
  if (who !== undefined) filter.who = inEither((scenario) => resolveWho(scenario, who, {}));
  if (object !== undefined) filter.object = inEither((scenario) => objectId(scenario, object));
  if (action === undefined) return filter;
  const name = normalAction(action);
  const types = typesWithAction(name);
  if (types.length === 0)
    throw new Refusal(`"${action}" is not an action.${didYouMean(name, everyAction())}`);
  if (!types.some((type) => listableActions(type).includes(name)))
    throw new Refusal(`${name} needs arguments, and a difference covers only actions that need none.`);
  return { ...filter, action: name };
}
