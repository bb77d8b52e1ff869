import { Engine } from '../../engine/engine';
import type { Id, Entity, Result } from '../../model/entity';
import { addTo, groupBy } from '../../model/maps';
import { offeredTo } from '../../rules/catalog/sharing';
import { readActionOf } from '../../rules/catalog/uses';
import { ListedPeople, type People } from '../people/people';
import { claimsOf } from './claims';
import { DiffInquiry } from './inquiry';
import { lineOf, type DiffLine } from './lines';
import { DIRECTIONS, type Direction } from './shifts';

function answer(engine: Engine, who: Id, asset: Entity): Result {
  const exists = engine.scenario.find(who) && engine.scenario.find(asset.id)?.type === asset.type;
  return exists ? engine.verdict({ who, action: readActionOf(asset.type), object: asset.id }) : 'deny';
}

function directionOf(was: Result, is: Result): Direction | undefined {
  const widens = was === 'deny' || is === 'allow';
  const isUncertain = was === 'unknown' || is === 'unknown';
  return was === is
    ? undefined
    : DIRECTIONS.find((each) => each.widens === widens && (each.kind === 'uncertain') === isUncertain);
}

function recipientLine(
  inquiry: DiffInquiry,
  recipient: Id,
  direction: Direction,
  assets: readonly Entity[],
): DiffLine {
  const byType = [...groupBy(assets, ({ type }) => type)];
  const tally = new Map(byType.map(([type, some]) => [{ type, action: readActionOf(type) }, some.length]));
  const principals = [recipient];
  const parts = byType.map(([type, some]) => ({
    action: readActionOf(type),
    objects: some.map(({ id }) => id),
  }));
  return {
    ...lineOf(
      inquiry,
      direction,
      { claims: claimsOf(tally), isExact: true, principals },
      new Set(assets.map(({ id }) => id)),
    ),
    workspaces: [],
    cells: () => parts.map((part) => ({ ...direction, ...part, principals })),
    movements: () => parts.map((part) => ({ ...part, people: ListedPeople.of(principals) as People })),
  };
}

/** What sharing recipients gain and lose. They are no principals, so they are asked one by one. */
export function* recipientLines(inquiry: DiffInquiry): Generator<undefined, DiffLine[]> {
  const { before, after, versions, filter } = inquiry;
  const lines: DiffLine[] = [];
  for (const recipient of new Set(versions.flatMap(({ scenario }) => scenario.idsOf('recipient')))) {
    if ((filter.who ?? recipient) !== recipient) continue;
    const offered = versions.flatMap(({ scenario }) =>
      scenario.find(recipient) ? offeredTo(scenario, recipient) : [],
    );
    const changed = new Map<Direction, Entity[]>();
    for (const asset of new Map(offered.map((each) => [`${each.id} ${each.type}`, each])).values()) {
      const { id, type } = asset;
      if (
        !inquiry.wantsAction(type, readActionOf(type)) ||
        !inquiry.types.includes(type) ||
        !inquiry.wants(id)
      )
        continue;
      const direction = directionOf(answer(before, recipient, asset), answer(after, recipient, asset));
      if (direction) addTo(changed, direction, asset);
      yield;
    }
    for (const [direction, assets] of changed)
      lines.push(recipientLine(inquiry, recipient, direction, assets));
  }
  return lines;
}
