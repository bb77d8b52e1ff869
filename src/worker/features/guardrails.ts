import { tagsInUse } from '../../analysis/access/tags';
import type { SurveyText } from '../../analysis/access/survey';
import type { Chain } from '../../analysis/escalation/find-chain';
import { causesOf, type Cause } from '../../analysis/guardrails/causes';
import { isHarmful, toldChanges } from '../../analysis/guardrails/changes';
import type { GuardrailStatus, Judgement } from '../../analysis/guardrails/judge';
import { keeping, tryGuardrail } from '../../analysis/guardrails/keep';
import { mendProposal, mendsOf } from '../../analysis/guardrails/mends';
import { startersFor, type Starter } from '../../analysis/guardrails/starters';
import { hasEnded, waiverFor } from '../../analysis/guardrails/waivers';
import { Witnesses } from '../../analysis/guardrails/witnesses';
import {
  guardrailText,
  personText,
  summaryOf,
  thingText,
  waiverText,
} from '../../analysis/guardrails/wording';
import type { Decision } from '../../engine/explain/decision';
import { writeScenario } from '../../formats/scenario/write';
import { ACTION_KINDS } from '../../model/action-names';
import { actionWords } from '../../model/action-words';
import { dayOf } from '../../model/as-of';
import type { Entity, Id, Ref, Waiver } from '../../model/entity';
import { guardrailForm, putGuardrail, withGuardrails, type GuardrailForm } from '../../model/guardrails';
import { cached } from '../../model/maps';
import { matcher } from '../../model/matcher';
import { fullName, principalName, reference } from '../../model/names';
import { firstOf, pageOf, type Page } from '../../model/page';
import { ASKABLE_TYPES, type QuestionText } from '../../model/question';
import { questionText } from '../../model/question-text';
import { questionRefs } from '../../model/references';
import { Refusal, unlessRefused } from '../../model/refusal';
import { Scenario } from '../../model/scenario';
import { isPattern, SELECTABLE, selected, type Selects } from '../../model/selectors';
import { TYPES } from '../../model/types';
import { capitalised, formatCount } from '../../model/wording';
import type { Work } from '../../model/work';
import { listableActions } from '../../rules/actions';
import { searchNames } from '../browse/name-search';
import { changedIn } from '../checks/changed-in';
import { judgements } from '../checks/judgements';
import type { AsyncWork } from '../long-work';
import { offer, type Offer } from '../offers';
import type { ChangeResult, Session } from '../session';
import { versionsOf, type Pair } from '../what-if/compared';

export interface GuardrailStanding {
  readonly status: GuardrailStatus;
  readonly summary: string;
}

export interface GuardrailRow extends GuardrailStanding {
  readonly id: Id;
  readonly form: GuardrailForm;
  readonly text: string;
  readonly hasBreaches: boolean;
  readonly waivers: readonly { readonly waiver: Waiver; readonly text: string; readonly hasEnded: boolean }[];
}

const ORDER: readonly GuardrailStatus[] = ['broken', 'invalid', 'unknown', 'holds'];
const SUMMARIES = new WeakMap<Judgement, string>();
const standing = (judgement: Judgement): GuardrailStanding => ({
  status: judgement.status,
  summary: cached(SUMMARIES, judgement, summaryOf),
});

/** A name that only repeats the sentence is left out, so that it follows the sentence. */
function formFor(guardrail: Entity): GuardrailForm {
  const isSentence = guardrail.name.toLowerCase() === guardrailText(guardrail).toLowerCase();
  return { ...guardrailForm(guardrail), ...(isSentence && { name: '' }) };
}

export function* list(session: Session, filter: string, limit: number): Work<Page<GuardrailRow>> {
  const [matches, today] = [matcher(filter), dayOf(Date.now())];
  const shown = (yield* judgements(session))
    .filter(({ guardrail }) => matches(() => `${guardrail.name} ${guardrailText(guardrail)}`))
    .sort((a, b) => ORDER.indexOf(a.status) - ORDER.indexOf(b.status));
  const items: GuardrailRow[] = [];
  for (const judgement of shown.slice(0, limit)) {
    const { guardrail, breaches } = judgement;
    items.push({
      ...standing(judgement),
      id: guardrail.id,
      form: formFor(guardrail),
      text: guardrailText(guardrail),
      hasBreaches: breaches.length > 0,
      waivers: (guardrail.waive ?? []).map((waiver) => ({
        waiver,
        text: waiverText(waiver),
        hasEnded: hasEnded(waiver, today),
      })),
    });
    yield;
  }
  return { items, total: shown.length };
}

const CAUSES = new WeakMap<Judgement, Cause[]>();

function* causesFor(session: Session, id: Id): Work<{ judgement?: Judgement; found: Cause[] }> {
  const judgement = (yield* judgements(session)).find(({ guardrail }) => guardrail.id === id);
  if (judgement && !CAUSES.has(judgement)) CAUSES.set(judgement, yield* causesOf(judgement));
  return { judgement, found: (judgement && CAUSES.get(judgement)) ?? [] };
}

/** Nothing once an edit has ended it. */
function* causeNamed(
  session: Session,
  id: Id,
  key: string,
): Work<{ judgement: Judgement; cause: Cause } | undefined> {
  const { judgement, found } = yield* causesFor(session, id);
  const cause = found.find((each) => each.key === key);
  return judgement && cause && { judgement, cause };
}

export type CauseRow = Pick<Cause, 'key' | 'reason' | 'extent' | 'isCertain' | 'origin'> & {
  readonly isWaived: boolean;
};

export function* causes(session: Session, id: Id, limit: number): Work<Page<CauseRow>> {
  return pageOf(
    (yield* causesFor(session, id)).found,
    limit,
    ({ key, reason, extent, isCertain, origin, waiver }) => ({
      key,
      reason: capitalised(reason),
      extent,
      isCertain,
      origin,
      isWaived: waiver !== undefined,
    }),
  );
}

interface LabelledValue<Value> {
  readonly value: Value;
  readonly label: string;
}

export interface BreachSteps {
  readonly people: Page<LabelledValue<Id>>;
  readonly objects: Page<LabelledValue<Ref>>;
  readonly who: Id;
  readonly object: Ref;
  readonly decision?: Decision;
  readonly question?: QuestionText;
  /** The question is about the open scenario alone, and not about a made-up table. */
  readonly canAsk: boolean;
  readonly chain?: Chain;
}

const MOST_CHOICES = 200;

/** One breach of a cause, with the others to choose from. */
export function* steps(
  session: Session,
  id: Id,
  key: string,
  chosen: { who?: Id; object?: Ref },
): Work<BreachSteps | undefined> {
  const found = yield* causeNamed(session, id, key);
  if (!found) return undefined;
  const { judgement, cause } = found;
  const { engine, scope } = judgement;
  const who =
    chosen.who !== undefined && cause.people.has(chosen.who) ? chosen.who : cause.breaches[0]!.people.first;
  const theirs = cause.breaches.filter(({ people }) => people.has(who));
  const objects = [...new Set(theirs.flatMap((each) => each.objects))];
  const object = objects.find((each) => each === chosen.object) ?? objects[0]!;
  const breach = theirs.find((each) => each.objects.includes(object))!;
  const witnesses = new Witnesses(judgement);
  const ascent = breach.byEscalation && (yield* witnesses.ascent(breach, who, object));
  const question = (ascent ?? witnesses.best(breach, who, object))?.question;
  const people = [...new Set([who, ...firstOf(cause.people, MOST_CHOICES)])];
  return {
    people: {
      items: people
        .map((value) => ({ value, label: personText(engine.scenario, value) }))
        .sort((a, b) => a.label.localeCompare(b.label)),
      total: cause.people.size,
    },
    objects: pageOf(objects, MOST_CHOICES, (value) => ({ value, label: thingText(judgement, value) })),
    who,
    object,
    decision: question && engine.explain(question),
    question: question && questionText(engine.scenario, question),
    canAsk: !!question && questionRefs(question).every((each) => !scope.standIns.has(each)),
    chain: ascent?.chain,
  };
}

export function* mends(session: Session, id: Id, key: string): Work<Offer[]> {
  const found = yield* causeNamed(session, id, key);
  const all = found ? yield* mendsOf(session.engine, found.judgement, found.cause) : [];
  return all.map((mend) => offer(session, mendProposal(session.engine, mend)));
}

/** The guardrails that a change breaks, a sentence each. */
export async function* brokenBy(session: Session, pair: Pair): AsyncWork<string[]> {
  const [before, after] = yield* versionsOf(session, pair);
  const changes = yield* toldChanges(session.engineOf(before), session.engineOf(after));
  return changes.filter(isHarmful).map(({ text }) => text);
}

export function* proposedWaiver(session: Session, id: Id, key: string): Work<Waiver> {
  const found = yield* causeNamed(session, id, key);
  if (!found) throw new Refusal('That breach is gone.');
  return waiverFor(found.judgement, found.cause);
}

export const setWaiver = (session: Session, id: Id, item: Waiver, isOn: boolean): ChangeResult =>
  session.edit(isOn ? 'Waive a breach' : 'End a waiver', (editor) =>
    editor.apply({ op: isOn ? 'put' : 'drop', id, key: 'waive', item }),
  );

/** The guardrail that a form edits, as it was when the form opened. */
export interface EditedGuardrail {
  readonly id: Id;
  readonly was: GuardrailForm;
}

const stillThere = (scenario: Scenario, edited?: EditedGuardrail): Entity | undefined =>
  [scenario.find(edited?.id)].find((each) => each?.type === 'guardrail');

/** What the form has changed, over the guardrail as it now stands. Without a name, its sentence names it. */
function meant(scenario: Scenario, form: GuardrailForm, edited?: EditedGuardrail): GuardrailForm {
  const now = stillThere(scenario, edited);
  const merged = edited && now ? { ...formFor(now), ...changedIn(edited.was, form) } : form;
  return { ...merged, name: merged.name || guardrailText(merged) };
}

export function* preview(
  { engine, scenario }: Session,
  form: GuardrailForm,
  edited?: EditedGuardrail,
): Work<GuardrailStanding & { text: string }> {
  const judgement = yield* tryGuardrail(engine, meant(scenario, form, edited));
  return { ...standing(judgement), text: guardrailText(judgement.guardrail) };
}

export function save(session: Session, form: GuardrailForm, edited?: EditedGuardrail): ChangeResult {
  const { scenario } = session;
  const [id, wanted] = [stillThere(scenario, edited)?.id, meant(scenario, form, edited)];
  return session.edit(`${id === undefined ? 'Add' : 'Edit'} guardrail “${wanted.name}”`, (editor) =>
    putGuardrail(editor, wanted, id ?? scenario.nextId('guardrail')),
  );
}

export const remove = (session: Session, id: Id): ChangeResult =>
  session.edit(`Delete guardrail “${session.scenario.get(id).name}”`, (editor) => editor.remove(id));

export const starters = ({ scenario }: Session): (Starter & { text: string })[] =>
  startersFor(scenario).map((starter) => ({ ...starter, text: guardrailText(starter.guardrail) }));

export function* kept({ engine }: Session, survey: SurveyText): Work<GuardrailForm[]> {
  return yield* keeping(engine, survey);
}

/** A file of the guardrails alone, which fits any scenario. */
export const file = ({ scenario }: Session): string =>
  writeScenario(withGuardrails([Scenario.empty()], scenario.ofType('guardrail'))[0]!);

export type Words = Selects | 'action' | 'tag';
export type WordChoice = LabelledValue<string> & { readonly detail?: string; readonly type?: string };

const USUAL_PATTERNS: Partial<Record<Words, readonly string[]>> = {
  who: ['user:*', 'servicePrincipal:*', 'recipient:*'],
};
const MOST_WORDS = 50;

/** What can go into one field of the sentence. A pattern is offered as typed, with how much it matches. */
export function choices({ scenario }: Session, words: Words, typed: string): WordChoice[] {
  const [matches, text] = [matcher(typed), typed.trim()];
  const plain = (all: Iterable<string>, detail?: string): WordChoice[] =>
    [...all].filter((each) => matches(() => each)).map((value) => ({ value, label: value, detail }));
  if (words === 'tag') return plain(tagsInUse(scenario)).slice(0, MOST_WORDS);
  if (words === 'action') {
    const actions = new Set<string>(ASKABLE_TYPES.flatMap(listableActions));
    for (const kind of ACTION_KINDS) actions.delete(kind);
    const worded = [...actions].map((value) => ({ value, label: actionWords(value), aliases: [value] }));
    return [
      ...plain(ACTION_KINDS, 'any action of this kind'),
      ...worded.filter(({ value, label }) => matches(() => `${label} ${value}`)),
    ];
  }
  const patterns = (
    isPattern(text) ? [text] : (USUAL_PATTERNS[words] ?? []).filter((each) => matches(() => each))
  )
    .map((value) => ({ value, count: unlessRefused(() => selected(scenario, value, words).length) ?? 0 }))
    .filter(({ value, count }) => count > 0 || value === text)
    .map(({ value, count }) => ({ value, label: value, detail: `pattern, matches ${formatCount(count)}` }));
  const names = searchNames(scenario, text, SELECTABLE[words], MOST_WORDS).map((entity) => ({
    value:
      words === 'who'
        ? principalName(scenario, entity)
        : words === 'object'
          ? reference(scenario, entity)
          : entity.name,
    label: fullName(scenario, entity),
    type: entity.type,
    detail: TYPES[entity.type].label,
  }));
  return [...patterns, ...names];
}
