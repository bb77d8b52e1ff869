import type { Engine } from '../../engine/engine';
import type { Edit } from '../../model/edits';
import { isUnknown, type Entity, type Id } from '../../model/entity';
import { described } from '../../model/names';
import { grantableOn } from '../../model/privileges';
import type { Right } from '../../model/rights';
import { someOf } from '../../model/wording';
import { MAYBE } from '../../rules/requirement';
import { isPartlyListed } from '../access/unlisted';

const WRITING: readonly Right[] = ['MODIFY', 'INSERT', 'UPDATE', 'DELETE'];

/**
 * Says where a cell's edits take the SELECT that a MODIFY may need, if that or its holder's membership is not known.
 * To hand SELECT down there would leave the cell as readable as it was.
 */
export function unseenWritersText(
  { scenario, membership }: Engine,
  who: Id,
  target: Id,
  edits: readonly Edit[],
): string | undefined {
  const where = (op: Edit['op'], ...rights: Right[]): Id[] =>
    edits.flatMap((edit) =>
      'right' in edit && edit.op === op && edit.to === who && rights.includes(edit.right) ? edit.id : [],
    );
  const [taken, given] = [
    new Set(where('take', 'SELECT', 'ALL PRIVILEGES')),
    new Set(where('give', 'SELECT')),
  ];
  const losesSelect = (on: Entity): boolean => {
    const above = scenario.lineage(on);
    return above.some(({ id }) => taken.has(id)) && !above.some(({ id }) => given.has(id));
  };
  const hidesWriter = (on: Entity): boolean =>
    isUnknown(on, 'grants') ||
    !!on.grants?.some(
      ({ to, rights }) =>
        rights.some((right) => WRITING.includes(right)) &&
        !rights.includes('SELECT') &&
        membership.isIn(to, who) === MAYBE,
    );
  const cell = scenario.get(target);
  const catalog = scenario.enclosing(cell, 'catalog') as Entity;
  const isAllOpen = isPartlyListed(scenario, target) || [cell, catalog].some(hidesWriter);
  const places =
    isAllOpen && losesSelect(cell)
      ? [cell]
      : scenario
          .descendants(target)
          .filter((on) => hidesWriter(on) && losesSelect(on) && grantableOn(scenario, on).includes('MODIFY'));
  const names = someOf(places, (on) => described(scenario, on));
  return names === ''
    ? undefined
    : `Not all who have MODIFY on ${names} are known. If they had SELECT through this, they can no longer write.`;
}
