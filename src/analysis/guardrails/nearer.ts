import type { Engine } from '../../engine/engine';
import { walkEvidence, type Evidence } from '../../engine/explain/read-evidence';
import type { Id, Question } from '../../model/entity';
import { cached } from '../../model/maps';
import { questionRefs } from '../../model/references';
import type { Work } from '../../model/work';
import { YES, type Among } from '../../rules/requirement';
import type { Way } from '../access/way';
import type { DiffInquiry } from '../diff/inquiry';
import { MOST_UNCERTAIN, type Breach } from './breaches';
import type { CertainGains } from './certain-gains';
import type { Judgement } from './judge';
import { ListedPeople } from '../people/people';
import { Witnesses } from './witnesses';

/** Past this many gains that turn out not to matter, the next is taken to. So the limit can fail a change, and never pass one. */
const MOST_TRIED = 2000;

type Need = Evidence & { readonly leaf: Among };

function unmetIn(engine: Engine, question: Question): Need[] {
  const needs: Need[] = [];
  walkEvidence(engine.evidence(question), (evidence) => {
    if (evidence.truth !== YES && evidence.kind === 'among') needs.push(evidence);
    return evidence.truth !== YES;
  });
  return needs;
}

/** Whether a right that was lacking, or not known to be held, is no longer. */
function isNearer(inquiry: DiffInquiry, question: Question): boolean {
  if (!questionRefs(question).every((id) => inquiry.isInBoth(id))) return false;
  const left = unmetIn(inquiry.after, question);
  return unmetIn(inquiry.before, question).some(
    ({ leaf, subject, actor }) =>
      !left.some((each) => each.leaf === leaf && each.subject.id === subject.id && each.actor === actor),
  );
}

/** Each of a breach's people who gains something towards an object that the guardrail certainly selects. It pauses with nothing. */
function* gainers(
  gains: CertainGains,
  { scope, audience }: Judgement,
  { target, objects, people }: Breach,
): Generator<readonly [who: Id, object: Id, way: Way] | undefined, void> {
  const { doubtful } = scope.selection(target);
  const known = new Map<readonly Id[], Id[]>();
  const meantAmong = (list: readonly Id[]): Id[] =>
    cached(known, list, () => list.filter((who) => audience?.truthOf(who) === YES && people.has(who)));
  const matters = (list: readonly Id[]): boolean => meantAmong(list).length > 0;
  for (const object of objects) {
    if (typeof object === 'string' || doubtful.has(object) || scope.standIns.has(object)) continue;
    for (const way of scope.ways(target.doing, object))
      for (const who of new Set([...gains.towards(way, matters)].flatMap(meantAmong)))
        yield [who, object, way];
    yield;
  }
}

/**
 * Parts of possible breaches that a change brings nearer: the answer is unknown on both sides, but someone whom the
 * guardrail is certainly about now has more of what it takes, such as SELECT where the rest of the grants are not known.
 */
export function* nearerParts(
  inquiry: DiffInquiry,
  gains: CertainGains,
  judgement: Judgement,
  possible: readonly Breach[],
): Work<Breach[]> {
  const witnesses = new Witnesses(judgement);
  const gaining =
    possible.length > 0 ? gains.everyone.filter((who) => judgement.audience?.truthOf(who) === YES) : [];
  const found: Breach[] = [];
  let tried = 0;
  for (const breach of possible.filter(({ people }) => gaining.some((who) => people.has(who))))
    for (const gainer of gainers(gains, judgement, breach)) {
      yield;
      if (!gainer) continue;
      const [[who, object, way], { target }] = [gainer, breach];
      const isPastLimit = ++tried > MOST_TRIED;
      if (isPastLimit && found.length > 0) return found;
      const matters =
        isPastLimit ||
        [...witnesses.by(target, who, way)].some(({ question }) => isNearer(inquiry, question));
      const people = matters && ListedPeople.of([who]);
      if (people && found.push({ target, people, objects: [object], isCertain: false }) >= MOST_UNCERTAIN)
        return found;
    }
  return found;
}
