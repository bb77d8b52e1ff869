import { Engine } from '../../engine/engine';
import { addBits } from '../../engine/evaluate/crowd';
import { dayOf } from '../../model/as-of';
import type { Entity, EntityType, Id } from '../../model/entity';
import { orRefusal, Refusal } from '../../model/refusal';
import type { Scenario } from '../../model/scenario';
import { listed } from '../../model/wording';
import type { Work } from '../../model/work';
import { areNear } from '../diff/near-versions';
import { audienceOf, type Audience } from './audience';
import type { Breach } from './breaches';
import { Dependants } from './dependants';
import { withDoubts, withUnlisted } from './doubts';
import { escalationBreaches } from './escalations';
import type { Notes } from './notes';
import type { Headcount } from '../people/headcount';
import { everyoneAmong } from '../people/everyone-among';
import { Round, type Scan } from './round';
import { GuardrailScope, type Target } from './scope';
import { Since } from './since';
import { slipsIn } from './slips';
import { targetsOf, unlistedIn, withNewTables } from './targets';
import { hasEnded, withWaivers } from './waivers';

/** Only the first passes. One is `invalid` if it selects no principal or no object, or names what is not there. */
export type GuardrailStatus = 'holds' | 'broken' | 'unknown' | 'invalid';

export interface Judgement {
  readonly guardrail: Entity;
  readonly status: GuardrailStatus;
  /** Waived ones too. */
  readonly breaches: readonly Breach[];
  /** With `together`, what else those people can do. */
  readonly alongside: readonly Breach[];
  /** Sentences on why it is unknown whatever its breaches. */
  readonly reasons: readonly string[];
  /** Sentences on what in it selects nothing. The rest is judged all the same, so that a slip hides no breach. */
  readonly slips: readonly string[];
  /** The version that the breaches are about: the one judged, with a new table in each empty container that is named. */
  readonly engine: Engine;
  readonly scope: GuardrailScope;
  /** Absent where it selects nothing at all. */
  readonly audience?: Audience;
}

export interface JudgeOptions {
  /** By default, the scenario's own. */
  readonly guardrails?: readonly Entity[];
  /** The day by which waivers go, as `2027-06-30`. By default today, in UTC. */
  readonly today?: string;
  /** A version with the same ids that has been judged. What no edit since can reach is not asked again. */
  readonly since?: Scenario;
}

/** What judging a version leaves for the next. It is the same however the version was reached. */
interface JudgedVersion {
  readonly engine: Engine;
  readonly scope: GuardrailScope;
  readonly dependants: Dependants;
  readonly notes?: Notes;
  readonly scans: ReadonlyMap<string, Scan>;
  readonly today: string;
  readonly judgements: ReadonlyMap<Entity, Judgement>;
}

const JUDGED = new WeakMap<Scenario, JudgedVersion>();
/** After more changes than this, little is left to keep. */
const MOST_CHANGES = 2000;

/** Fewer are asked about again sooner than it is found how far an edit reaches in the whole estate. */
const FEW_OBJECTS = 2500;

const TOO_MANY =
  'There are too many people and objects to search them all for escalation. Narrow "who" or "object".';

function audienceFor(engine: Engine, { who, exceptWho }: Entity): Audience {
  const audience = audienceOf(engine, who, exceptWho);
  if (!audience.isEmpty) return audience;
  const isAllExcepted = !audienceOf(engine, who).isEmpty;
  const why = who ? `nobody matches ${listed(who, 'or')}` : 'the scenario has none';
  throw new Refusal(`It selects no principal: ${isAllExcepted ? '"except" leaves nobody' : why}.`);
}

function* judged(
  round: Round,
  guardrail: Entity,
  audience: Audience,
  [own = [], ...others]: readonly Target[][],
  today: string,
  slips: readonly string[],
): Work<Judgement> {
  const { engine, scope } = round;
  const { who, exceptWho, escalation, waive } = guardrail;
  const reasons = new Set<string>();
  const asked: unknown[] = [who, exceptWho, escalation];

  function* breachesOf(targets: readonly Target[], among: Audience): Work<Breach[]> {
    let found: Breach[] = [];
    for (const target of targets) {
      const direct = yield* round.breaches(JSON.stringify([asked, target]), target, among);
      const reached = escalation ? yield* escalationBreaches(round, target, among, direct) : undefined;
      found = found.concat(direct, reached?.breaches ?? []);
      if (reached?.cutShort) reasons.add(TOO_MANY);
      for (const reason of unlistedIn(engine.scenario, target, scope.selection(target).objects, among))
        reasons.add(reason);
    }
    const isSure = (target: Target): boolean =>
      scope.selection(target).objects.length > scope.selection(target).doubtful.size;
    if (!targets.some(isSure)) reasons.add('No object is known to be among those that it selects.');
    asked.push(targets);
    return found;
  }

  let [among, alongside] = [audience, [] as Breach[]];
  for (const targets of others) {
    const able = yield* breachesOf(targets, among);
    const peopleIn = (some: readonly Breach[]): Headcount => everyoneAmong(some.map(({ people }) => people));
    among = among.among(peopleIn(able.filter(({ isCertain }) => isCertain)), peopleIn(able));
    alongside = alongside.concat(able);
  }
  const current = waive?.filter((waiver) => !hasEnded(waiver, today));
  const waived = withWaivers(engine, yield* breachesOf(own, among), current);
  const breaches = withDoubts(engine, guardrail, audience, withUnlisted(engine, scope, waived), current);
  const open = breaches.filter(({ waiver }) => !waiver);
  const isUnknown = open.length + reasons.size > 0;
  const otherwise = isUnknown ? 'unknown' : slips.length > 0 ? 'invalid' : 'holds';
  const status = open.some(({ isCertain }) => isCertain) ? 'broken' : otherwise;
  return { guardrail, status, breaches, alongside, reasons: [...reasons], slips, engine, scope, audience };
}

/** A new table takes the next free id of its version, which the other may have given to something else. */
function sharesIds(
  { engine, scope }: JudgedVersion,
  scenario: Scenario,
  standIns: ReadonlyMap<Id, Id>,
): boolean {
  return [...scope.standIns.keys(), ...standIns.keys()].every(
    (id) => !engine.scenario.find(id) || !scenario.find(id) || scope.standIns.get(id) === standIns.get(id),
  );
}

function selectFew({ engine, scope, judgements }: JudgedVersion, guardrails: readonly Entity[]): boolean {
  if (!guardrails.every((each) => judgements.get(each)?.audience)) return false;
  const targets = guardrails.flatMap((each) => targetsOf(scope, engine.scenario, each).flat());
  return targets.reduce((sum, target) => sum + scope.selection(target).objects.length, 0) < FEW_OBJECTS;
}

const typesIn = ({ scans }: JudgedVersion): Set<EntityType> =>
  new Set([...scans.values()].flatMap(({ types }) => [...types]));

/** Whether a made-up table counts turns on all else in its container, so each is looked at again. */
function scopeAfter(
  earlier: GuardrailScope,
  { shape: { reshaped } }: Since,
  scenario: Scenario,
  standIns: ReadonlyMap<Id, Id>,
): GuardrailScope {
  if (reshaped.size === 0) return earlier;
  return new GuardrailScope(scenario, standIns, {
    selections: earlier.selections,
    reshaped: new Set([...reshaped, ...standIns.keys(), ...earlier.standIns.keys()]),
  });
}

/** Judges guardrails over all principals and objects at once. Asking again about the same version costs nothing. */
export function* judgeGuardrails(given: Engine, options: JudgeOptions = {}): Work<Judgement[]> {
  const { guardrails = given.scenario.ofType('guardrail'), today = dayOf(Date.now()) } = options;
  const own = JUDGED.get(given.scenario);
  const known = guardrails.flatMap((each) => (own?.today === today && own.judgements.get(each)) || []);
  if (known.length === guardrails.length) return known;

  const { scenario, standIns } = withNewTables(given.scenario, guardrails);
  const engine = scenario === given.scenario ? given : new Engine(scenario);
  const earlier = options.since && JUDGED.get(options.since);
  const last = own && own.scans.size >= (earlier?.scans.size ?? 0) ? own : earlier;
  const isNear =
    last &&
    !last.dependants.isFull &&
    !(options.guardrails && last !== own && selectFew(last, guardrails)) &&
    sharesIds(last, scenario, standIns) &&
    areNear(scenario, last.engine.scenario, MOST_CHANGES);
  const since = isNear ? yield* Since.of(last.engine, engine, last.dependants, typesIn(last)) : undefined;
  const kept = since && last && { ...last, since };
  const scope = kept
    ? scopeAfter(kept.scope, kept.since, scenario, standIns)
    : new GuardrailScope(scenario, standIns);

  const audiences = guardrails.map((guardrail) => orRefusal(() => audienceFor(engine, guardrail)));
  const principals = new Int32Array(engine.membership.words);
  for (const audience of audiences) if (!(audience instanceof Refusal)) addBits(principals, audience.maybe);
  const round = new Round(engine, scope, principals, kept);
  const judgements: Judgement[] = [];
  for (const [done, guardrail] of guardrails.entries()) {
    yield { done, total: guardrails.length };
    const audience = audiences[done] as Audience | Refusal;
    const targets =
      audience instanceof Refusal ? audience : orRefusal(() => targetsOf(scope, scenario, guardrail));
    const slips = slipsIn(scope, scenario, guardrail, targets instanceof Refusal);
    judgements.push(
      targets instanceof Refusal
        ? {
            guardrail,
            status: 'invalid',
            breaches: [],
            alongside: [],
            reasons: [],
            slips: slips.length > 0 ? slips : [targets.message],
            engine,
            scope,
          }
        : yield* judged(round, guardrail, audience as Audience, targets, today, slips),
    );
  }
  // A look at a few guardrails must not push out what is known of all the others.
  if (!own || !options.guardrails) {
    const byGuardrail = new Map(judgements.map((each) => [each.guardrail, each]));
    JUDGED.set(given.scenario, {
      engine,
      scope,
      dependants: kept?.dependants ?? new Dependants(),
      notes: round.notes,
      scans: round.scans,
      today,
      judgements: byGuardrail,
    });
  }
  return judgements;
}
