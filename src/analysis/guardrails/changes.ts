import type { Engine } from '../../engine/engine';
import type { Entity, Id, Question, Ref } from '../../model/entity';
import { entityEdits } from '../../model/facts';
import { inNamesOf } from '../../model/naming/guardrails';
import { questionRefs } from '../../model/references';
import type { Work } from '../../model/work';
import { beyond, type VersionBreaches } from './beyond';
import { MOST_UNCERTAIN, type Breach } from './breaches';
import { causesOf, causeText } from './causes';
import { deepenings } from './deepened';
import { judgeGuardrails, type GuardrailStatus, type Judgement, type JudgeOptions } from './judge';
import { newlyMeant } from './newly-meant';
import { Witnesses } from './witnesses';

/** What a change does to one guardrail. */
export interface GuardrailChange {
  readonly guardrail: Entity;
  /** It `worsens` one that failed already and gains breaches, and `eases` one that loses some and still fails. */
  readonly effect: 'breaks' | 'worsens' | 'mends' | 'eases';
  /** Otherwise it rests on facts that the scenario lacks. */
  readonly isCertain: boolean;
  /** The later version's. */
  readonly judgement: Judgement;
  /** The breaches that are new. */
  readonly fresh: readonly Breach[];
  /** The change also rewrites or deletes the guardrail, which is judged as it stood. */
  readonly isAsItStood: boolean;
}

export const isHarmful = ({ effect }: Pick<GuardrailChange, 'effect'>): boolean =>
  effect === 'breaks' || effect === 'worsens';

const harm = (change: GuardrailChange): number => (isHarmful(change) ? 1 + Number(change.isCertain) : 0);
const byHarm = (a: GuardrailChange, b: GuardrailChange): number => harm(b) - harm(a);

export const unwaived = ({ breaches, scope: { standIns } }: Judgement): VersionBreaches => ({
  breaches: breaches.filter(({ waiver }) => !waiver),
  standIns,
});
const certain = (side: VersionBreaches): VersionBreaches => ({
  ...side,
  breaches: side.breaches.filter(({ isCertain }) => isCertain),
});
const answered = (side: VersionBreaches): VersionBreaches => ({
  ...side,
  breaches: side.breaches.filter(({ isCertain, doubt }) => isCertain || doubt),
});
const NONE: VersionBreaches = { breaches: [], standIns: new Map() };

function* taken(breaches: Iterable<Breach | undefined>, most = Infinity): Work<Breach[]> {
  const found: Breach[] = [];
  for (const breach of breaches) {
    if (breach && found.push(breach) >= most) break;
    yield;
  }
  return found;
}

/** The certain breaches that only the first has or, failing those, the ones whose answer is known, or else the possible ones. */
function* onlyIn(one: VersionBreaches, other: VersionBreaches, most?: number): Work<Breach[]> {
  const sure = yield* taken(beyond(certain(one), certain(other)), most);
  if (sure.length > 0) return sure;
  const hasDoubts = one.breaches.some(({ doubt }) => doubt);
  const likely = hasDoubts
    ? yield* taken(beyond(answered(one), answered(other)), most ?? MOST_UNCERTAIN)
    : [];
  return likely.length > 0 ? likely : yield* taken(beyond(one, other), most ?? MOST_UNCERTAIN);
}

function* changeIn(was: Judgement | undefined, is: Judgement, isAsItStood = false): Work<GuardrailChange[]> {
  const status: GuardrailStatus = was?.status ?? 'holds';
  const hasNewSlip = is.slips.length > (was?.slips.length ?? 0) || (!is.audience && !!was?.audience);
  const change = (effect: GuardrailChange['effect'], fresh: readonly Breach[] = []): GuardrailChange[] => {
    const isCertain = hasNewSlip || !isHarmful({ effect }) || fresh.some((each) => each.isCertain);
    return [{ guardrail: is.guardrail, effect, isCertain, judgement: is, fresh, isAsItStood }];
  };
  if (is.status === 'holds') return status === 'holds' ? [] : change('mends');
  if (was && !was.audience && !is.audience) return [];
  const [before, after] = [was ? unwaived(was) : NONE, unwaived(is)];
  const fresh = yield* onlyIn(after, before);
  if (status === 'holds' || (status !== 'broken' && is.status === 'broken')) return change('breaks', fresh);
  if (fresh.length > 0 || hasNewSlip) return change('worsens', fresh);
  const meant = was ? newlyMeant(was, is).slice(0, MOST_UNCERTAIN) : [];
  if (meant.length > 0) return change('worsens', meant);
  return (yield* onlyIn(before, after, 1)).length > 0 ? change('eases') : [];
}

/**
 * The guardrails that two versions of one scenario (see `align`) keep differently, the harm first. A change cannot
 * get past one by loosening or deleting it, and a new one that fails counts as broken.
 */
export function* guardrailChanges(
  before: Engine,
  after: Engine,
  { today }: Pick<JudgeOptions, 'today'> = {},
): Work<GuardrailChange[]> {
  const [earlier, later] = [before.scenario, after.scenario];
  const were = yield* judgeGuardrails(before, { today, since: later });
  const are = yield* judgeGuardrails(after, { today, since: earlier });
  const changes: GuardrailChange[] = [];
  const byId = new Map(were.map((each) => [each.guardrail.id, each]));
  for (const is of are) changes.push(...(yield* changeIn(byId.get(is.guardrail.id), is)));
  const asTheyStood: Judgement[] = [];
  for (const was of were) {
    const { id } = was.guardrail;
    const now = later.find(id);
    if (now === was.guardrail || changes.some((each) => each.guardrail.id === id && isHarmful(each)))
      continue;
    const stood = inNamesOf(earlier, later, was.guardrail);
    // A waiver is the way to accept a breach in the open, so one that comes with the change counts.
    const guardrail = { ...stood, waive: now?.waive ?? stood.waive };
    if (now && entityEdits({ ...guardrail, name: now.name }, now).length === 0) continue;
    const [is] = yield* judgeGuardrails(after, { today, since: earlier, guardrails: [guardrail] });
    // Deleting something together with the guardrail about it harms nothing.
    if (!is || is.status === 'invalid') continue;
    changes.push(...(yield* changeIn(was, is, true)).filter(isHarmful));
    asTheyStood.push(is);
  }
  const harmed = new Set(changes.filter(isHarmful).map(({ guardrail }) => guardrail.id));
  const unharmed = [...are, ...asTheyStood].filter(({ guardrail }) => !harmed.has(guardrail.id));
  const deeper = new Map<Id, GuardrailChange>();
  for (const [judgement, fresh] of yield* deepenings(before, after, were, unharmed)) {
    const { guardrail } = judgement;
    const [isCertain, isAsItStood] = [fresh.some((each) => each.isCertain), asTheyStood.includes(judgement)];
    if (!deeper.has(guardrail.id))
      deeper.set(guardrail.id, { guardrail, effect: 'worsens', isCertain, judgement, fresh, isAsItStood });
  }
  return [...changes.filter(({ guardrail }) => !deeper.has(guardrail.id)), ...deeper.values()].sort(byHarm);
}

export interface ToldChange extends Pick<GuardrailChange, 'guardrail' | 'effect' | 'isCertain'> {
  /** Guardrail “No contractor reads pii” breaks: through analysts, SELECT on schema gold: 14 people, 212 tables. */
  readonly text: string;
  /** A question about the later version that shows it. */
  readonly question?: Question;
}

const MOST_CAUSES_TOLD = 2;

function headline({ guardrail, effect, isCertain, isAsItStood, fresh }: GuardrailChange): string {
  const verb = {
    breaks: isCertain ? 'breaks' : 'may break',
    worsens: fresh.length === 0 ? 'loses what it names' : `${isCertain ? 'has' : 'may have'} new breaches`,
    mends: 'holds again',
    eases: 'has fewer breaches, and still fails',
  }[effect];
  return `Guardrail “${guardrail.name}”${isAsItStood ? ', as it stood before this change,' : ''} ${verb}`;
}

/** What someone could come to do is still denied, so there it is the first step that shows it. */
function* questionFor(judgement: Judgement, breach: Breach): Work<Question | undefined> {
  const [witnesses, who, object] = [new Witnesses(judgement), breach.people.first, breach.objects[0] as Ref];
  const ascent = breach.byEscalation && (yield* witnesses.ascent(breach, who, object));
  const step = ascent?.firstStep.question;
  const isAskable = step && questionRefs(step).every((id) => judgement.engine.scenario.find(id));
  return isAskable ? step : witnesses.best(breach, who, object)?.question;
}

/** With its causes in words, which takes longer than finding it. */
export function* told(change: GuardrailChange): Work<ToldChange> {
  const { guardrail, effect, isCertain, judgement, fresh } = change;
  const reasons = isHarmful(change) ? [...judgement.slips, ...judgement.reasons] : [];
  const causes = yield* causesOf(judgement, fresh);
  const isSample = fresh.length >= MOST_UNCERTAIN && fresh.some((each) => !each.isCertain);
  const more = causes.length - MOST_CAUSES_TOLD;
  const texts = [
    ...causes
      .slice(0, MOST_CAUSES_TOLD)
      .map((cause) => causeText(isSample ? { ...cause, extent: `${cause.extent} or more` } : cause)),
    ...(more > 0 ? [`and ${more} more`] : []),
  ];
  const why = texts.length > 0 ? `, ${texts.join('; ')}.` : ['.', ...reasons].join(' ');
  const [breach] = causes[0]?.breaches ?? [];
  const question = breach && (yield* questionFor(judgement, breach));
  const isReal = question && questionRefs(question).every((id) => !judgement.scope.standIns.has(id));
  return {
    guardrail,
    effect,
    isCertain,
    text: headline(change) + why,
    question: isReal ? question : undefined,
  };
}

/** `guardrailChanges`, each with its sentence. */
export function* toldChanges(
  before: Engine,
  after: Engine,
  options: Pick<JudgeOptions, 'today'> = {},
): Work<ToldChange[]> {
  const found: ToldChange[] = [];
  for (const change of yield* guardrailChanges(before, after, options)) found.push(yield* told(change));
  return found;
}
