import { Graph, layout } from '@dagrejs/dagre';
import { flattened, type Box, type MapLine, type Picture } from '../../analysis/map/picture';
import { groupBy } from '../../model/maps';

/** Boxes that stand for the rest of something stay at the end, and so do workspaces. */
const isMovable = ({ id, type }: Box): boolean => id !== undefined && type !== 'workspace';

const isDrawn = ({ isQuiet }: MapLine): boolean => !isQuiet;

/** From each box to the outer one that it is, or is in. */
const outerKeys = (boxes: readonly Box[]): Map<string | undefined, string> =>
  new Map(boxes.flatMap((outer) => flattened([outer]).map(({ key }) => [key, outer.key] as const)));

/** The graph takes nodes that are named by a number in that number's order, and a key may be an id. */
const nodeOf = (key: string): string => `box ${key}`;

/** An order of the metastores and of the catalogs in each, such that few lines cross. */
function ranksOfData({ who, where, lines }: Picture): Map<string, number> {
  const graph = new Graph({ compound: true }).setGraph({ rankdir: 'LR' });
  const frames = where.filter(isMovable);
  const [starts, ends] = [
    outerKeys(who),
    outerKeys(
      frames.flatMap((frame) => (frame.children.length > 0 ? frame.children.filter(isMovable) : frame)),
    ),
  ];
  for (const { from, to } of lines.filter(isDrawn)) {
    const [start, end] = [starts.get(from), ends.get(to)];
    if (start && end)
      graph
        .setNode(nodeOf(start), { width: 1, height: 1 })
        .setNode(nodeOf(end), { width: 1, height: 1 })
        .setEdge(nodeOf(start), nodeOf(end), {});
  }
  if (graph.edgeCount() === 0) return new Map();
  const has = (key: string): boolean => graph.hasNode(nodeOf(key));
  for (const frame of frames)
    for (const { key } of frame.children)
      if (has(key)) graph.setNode(nodeOf(frame.key), {}).setParent(nodeOf(key), nodeOf(frame.key));
  layout(graph);
  const heightOf = (key: string): number => graph.node(nodeOf(key))?.y ?? 0;
  // Upside down has as few crossings, so the first metastore can stay on top.
  const [first, second] = frames.filter(({ key }) => has(key));
  const sign = first && second && heightOf(first.key) > heightOf(second.key) ? -1 : 1;
  return new Map(flattened(frames).flatMap(({ key }) => (has(key) ? [[key, sign * heightOf(key)]] : [])));
}

/** A rank for the outer boxes of both sides. Each principal then goes opposite the middle of what it reaches. */
export function ranksFor(picture: Picture): Map<string, number> {
  const ranks = ranksOfData(picture);
  const rows = flattened(ordered(picture.where, ranks)).map(({ key }) => key);
  const starts = outerKeys(picture.who.filter(({ state, type }) => state !== 'more' || type !== 'group'));
  const weightOf = ({ kind }: MapLine): number => (kind === 'enter' ? 0.1 : 1);
  for (const [key, lines] of groupBy(picture.lines.filter(isDrawn), ({ from }) => starts.get(from))) {
    const sum = (of: (line: MapLine) => number): number => lines.reduce((total, line) => total + of(line), 0);
    if (key) ranks.set(key, sum((line) => weightOf(line) * rows.indexOf(line.to)) / sum(weightOf));
  }
  return ranks;
}

/** What comes out of a folded list takes that list's place. Boxes without a rank follow the others, as they came. */
export function ordered(boxes: readonly Box[], ranks: ReadonlyMap<string, number>): Box[] {
  const rankOf = ({ key, type }: Box): number =>
    ranks.get(key) ?? ranks.get(`${type}s`) ?? Number.MAX_SAFE_INTEGER;
  return boxes
    .toSorted((a, b) => rankOf(a) - rankOf(b))
    .map((box) => ({ ...box, children: ordered(box.children, ranks) }));
}
