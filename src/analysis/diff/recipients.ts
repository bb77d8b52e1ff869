import type { Engine } from '../../engine/engine';
import { isUnknown, type Entity, type Id, type Result } from '../../model/entity';
import { isInSchema } from '../../model/types';
import { readActionOf } from '../../rules/catalog/uses';
import type { Cell, ChangeKind, DiffFilter } from './cells';

const NOBODY = new Int32Array(0);

/** Everything that a share of the recipient's metastore may deliver. */
function offered({ scenario }: Engine, recipient: Id): Entity[] {
  const shares = scenario.children(scenario.find(recipient)?.parent ?? recipient, 'share');
  return shares.flatMap((share) => {
    if (!share.recipients?.includes(recipient) && !isUnknown(share, 'recipients')) return [];
    const listed = isUnknown(share, 'assets') ? [share.parent] : (share.assets ?? []);
    return listed
      .flatMap((id) => [scenario.get(id), ...scenario.descendants(id)])
      .filter((asset) => isInSchema(asset.type));
  });
}

function answer(engine: Engine, who: Id, asset: Entity): Result {
  const exists = engine.scenario.find(who) && engine.scenario.find(asset.id)?.type === asset.type;
  return exists ? engine.verdict({ who, action: readActionOf(asset.type), object: asset.id }) : 'deny';
}

function kindOf(was: Result, is: Result): ChangeKind {
  if (was === 'unknown' || is === 'unknown') return 'uncertain';
  return is === 'allow' ? 'gained' : 'lost';
}

/** What sharing recipients gain and lose. They are no principals, so they are asked one by one. */
export function* recipientCells(
  before: Engine,
  after: Engine,
  filter: DiffFilter,
): Generator<undefined, Cell[]> {
  const cells: Cell[] = [];
  const versions = [before, after];
  for (const recipient of new Set(versions.flatMap(({ scenario }) => scenario.idsOf('recipient')))) {
    if ((filter.who ?? recipient) !== recipient) continue;
    const assets = versions.flatMap((engine) => offered(engine, recipient));
    for (const asset of new Map(assets.map((each) => [`${each.id} ${each.type}`, each])).values()) {
      const action = readActionOf(asset.type);
      const { object } = filter;
      if ((filter.action ?? action) !== action || filter.types?.includes(asset.type) === false) continue;
      if (object !== undefined && !versions.some(({ scenario }) => scenario.isWithin(asset.id, object)))
        continue;
      const [was, is] = [answer(before, recipient, asset), answer(after, recipient, asset)];
      if (was !== is)
        cells.push({
          kind: kindOf(was, is),
          widens: was === 'deny' || is === 'allow',
          action,
          objects: [asset.id],
          principals: NOBODY,
          recipient,
        });
      yield;
    }
  }
  return cells;
}
