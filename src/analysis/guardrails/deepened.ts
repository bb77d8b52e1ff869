import type { Engine } from '../../engine/engine';
import { bothBits } from '../../engine/evaluate/crowd';
import type { Id } from '../../model/entity';
import type { Work } from '../../model/work';
import { downstreamOf } from '../access/flows';
import { DiffInquiry } from '../diff/inquiry';
import { linesOf, type DiffLine } from '../diff/lines';
import { recipientLines } from '../diff/recipients';
import { Seeds } from '../diff/seeds';
import { DIRECTIONS, type Patch } from '../diff/shifts';
import type { Breach } from './breaches';
import { CertainGains } from './certain-gains';
import type { Judgement } from './judge';
import { furtherParts } from './further';
import { everyoneAmong } from '../people/everyone-among';
import { nearerParts } from './nearer';
import { objectsIn } from './wording';

/** The difference, narrowed to what these breaches are about. */
function* inquiryInto(before: Engine, after: Engine, breaches: readonly Breach[]): Work<DiffInquiry> {
  const idsIn = (some: readonly Breach[]): Id[] =>
    [...objectsIn(some)].filter((each) => typeof each === 'number');
  const read = downstreamOf(after.scenario, idsIn(breaches.filter(({ target }) => target.doing === 'read')));
  const objects = new Set([...read, ...idsIn(breaches)]);
  const types = [...new Set([...objects].flatMap((id) => after.scenario.find(id)?.type ?? []))];
  const seeds = yield* Seeds.between(before, after);
  return new DiffInquiry(before, after, seeds, { types, keeps: (id) => objects.has(id) });
}

/** Its lines that widen the access of someone in these breaches. */
function* gainsIn(inquiry: DiffInquiry, breaches: readonly Breach[]): Work<DiffLine[]> {
  const { seeds } = inquiry;
  const everyone = bothBits(inquiry.people, everyoneAmong(breaches.map(({ people }) => people)).principals);
  const patches: Patch[] = [];
  yield* inquiry.compare(patches, everyone, bothBits(everyone, seeds.principals), {});
  const lines = [
    ...(yield* linesOf(inquiry, patches.filter(widensAny))),
    ...(yield* recipientLines(inquiry)),
  ];
  return lines.filter(({ widens }) => widens);
}

const widensAny = ({ changes, exceptions }: Patch): boolean =>
  [changes, ...exceptions.map((each) => each.changes)]
    .flat()
    .some(({ moved }) => DIRECTIONS.some(({ widens }, at) => widens && moved[at]));

/** Those of the later judgements whose old breaches go further. One that no edit has reached is the very same in both. */
export function* deepenings(
  before: Engine,
  after: Engine,
  were: readonly Judgement[],
  are: readonly Judgement[],
): Work<Map<Judgement, Breach[]>> {
  const untouched = new Set<Breach>();
  for (const { breaches } of were) for (const breach of breaches) untouched.add(breach);
  const isOpen = (breach: Breach): boolean =>
    !breach.target.isRequired && !breach.waiver && !breach.byEscalation && !untouched.has(breach);
  const reached = are.map(({ breaches }) => breaches.filter(isOpen));
  const [all, found] = [reached.flat(), new Map<Judgement, Breach[]>()];
  if (all.length === 0) return found;
  const inquiry = yield* inquiryInto(before, after, all);
  const gains = yield* gainsIn(inquiry, all);
  let given: CertainGains | undefined;
  for (const [at, judgement] of are.entries()) {
    const open = reached[at] ?? [];
    const further = yield* furtherParts(judgement, open, gains);
    const possible = further.length > 0 ? [] : open.filter(({ isCertain }) => !isCertain);
    if (possible.length > 0) given ??= yield* CertainGains.of(inquiry);
    const fresh =
      further.length > 0 || !given ? further : yield* nearerParts(inquiry, given, judgement, possible);
    if (fresh.length > 0) found.set(judgement, fresh);
  }
  return found;
}
