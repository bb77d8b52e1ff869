import { isPrincipalId, isUnknown, type Entity, type Id } from '../../model/entity';
import type { Scenario } from '../../model/scenario';
import type { Claim } from './claims';
import type { DiffInquiry } from './inquiry';
import type { DiffLine } from './lines';

// The rules count only the shares that are listed, and mark such an answer as assumed. So must a line that rests on it.

type LineGist = Pick<DiffLine, 'kind' | 'principals'>;

const isForRecipient = ({ principals }: LineGist): boolean => !principals.every(isPrincipalId);

function mayMeetShare(versions: readonly Scenario[], line: LineGist, { id }: Pick<Entity, 'id'>): boolean {
  return (
    line.kind !== 'uncertain' &&
    versions.some((scenario) => {
      const scope = scenario.find(id);
      const metastore = scope && scenario.enclosing(scope, 'metastore');
      const holdsAssets = scope && (isForRecipient(line) || scenario.enclosing(scope, 'catalog'));
      return !!holdsAssets && !!metastore && isUnknown(metastore, 'objects');
    })
  );
}

/** The end of a line's sentence, where an unlisted share could make it untrue. */
export function sharesProviso(
  versions: readonly Scenario[],
  line: LineGist,
  scope: Entity,
  claims: readonly Claim[],
): string {
  const effect = isForRecipient(line)
    ? 'gives it anyway'
    : claims.some(({ word }) => word === 'drop') && 'blocks the drop';
  return effect && mayMeetShare(versions, line, scope) ? `, unless an unlisted share ${effect}` : '';
}

/** Recipients that come or go, where it is not known which shares they have. */
export function passingRecipients(
  { versions, filter }: DiffInquiry,
  isWanted: (id: Id) => boolean,
): string[] {
  return versions.flatMap(({ scenario }, at) =>
    scenario
      .ofType('recipient')
      .filter(({ id }) => (filter.who ?? id) === id && !versions[1 - at]?.scenario.find(id))
      .filter(({ parent }) => isUnknown(scenario.get(parent), 'objects') && isWanted(parent))
      .map(
        ({ name }) =>
          `Recipient ${name} ${at === 0 ? 'goes' : 'comes'}, with whatever an unlisted share gives it.`,
      ),
  );
}

/** For where each answer is given without its sentence. */
export const sharesCaveats = (versions: readonly Scenario[], lines: readonly DiffLine[]): string[] =>
  lines.some(
    (line) =>
      (isForRecipient(line) || line.kinds.includes('manage')) && mayMeetShare(versions, line, line.scope),
  )
    ? ['Rows for drops and recipients count only the listed shares, and there may be others.']
    : [];
