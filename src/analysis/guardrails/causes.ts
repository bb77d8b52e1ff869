import { asBits, everyoneIn, lessBits } from '../../engine/evaluate/crowd';
import type { Evidence } from '../../engine/explain/read-evidence';
import { unknownsOf } from '../../engine/explain/leaf-step';
import { unknownOf } from '../../engine/explain/naming';
import { stepsOf } from '../../engine/explain/steps';
import { isPrincipalId, isUnknown, type Id, type Ref, type Waiver } from '../../model/entity';
import { cached, groupBy } from '../../model/maps';
import { described } from '../../model/names';
import { selected } from '../../model/selectors';
import { isInSchema, TYPES } from '../../model/types';
import { plural } from '../../model/wording';
import type { Work } from '../../model/work';
import { Gap, YES } from '../../rules/requirement';
import { answerRow } from '../access/answer-row';
import { flowsIn } from '../access/flows';
import { wayText } from '../access/ways';
import type { Breach } from './breaches';
import type { Judgement } from './judge';
import type { Headcount } from '../people/headcount';
import { everyoneAmong } from '../people/everyone-among';
import { Sieve } from '../people/people';
import { Witnesses, type Witness } from './witnesses';
import { extentText, objectsIn } from './wording';

/** The breaches that have one reason. Where someone has several routes, the first is the one that counts here. */
export interface Cause {
  /** The same for as long as the cause lasts. */
  readonly key: string;
  /** "through analysts, SELECT on schema sales.gold". */
  readonly reason: string;
  /** "14 people, 212 tables". */
  readonly extent: string;
  readonly isCertain: boolean;
  readonly waiver?: Waiver;
  readonly breaches: readonly Breach[];
  readonly people: Headcount;
  readonly objects: ReadonlySet<Ref>;
  /** The file and line of the code that gives the right. */
  readonly origin?: string;
  /** Who holds the right, and on what. */
  readonly holder?: Id;
  readonly on?: Id;
}

/** Why one person breaks it on one object, and who and what else that goes for. By default, all beside them. */
interface Reason {
  readonly text: string;
  readonly origin?: string;
  readonly holder?: Id;
  readonly on?: Id;
  readonly people?: Sieve;
  readonly covers?: (object: Ref) => boolean;
}

const MOST_EXPLAINED = 2500;
const REST = 'for other reasons';

/** "as owner of catalog sales", or "with MANAGE on schema sales.raw", from a route that starts with the person. */
function fromHolding(route: string): string {
  const holding = route.split(' → ').slice(1).join(' → ') || route;
  return `${/^[A-Z]{2}/.test(holding) ? 'with' : 'as'} ${holding}`;
}

class Reasons {
  private readonly witnesses: Witnesses;
  private readonly sieves = new Map<string, Sieve>();

  constructor(private readonly judgement: Judgement) {
    this.witnesses = new Witnesses(judgement);
  }

  *of(breach: Breach): Work<Reason> {
    if (breach.doubt) {
      const reason = yield* this.of({ ...breach, isCertain: true, doubt: undefined });
      return { ...reason, text: `${reason.text} (not known: ${breach.doubt})` };
    }
    const [who, object] = [breach.people.first, breach.objects[0] as Ref];
    if (breach.byEscalation) {
      const [link] = (yield* this.witnesses.ascent(breach, who, object))?.chain.links ?? [];
      if (!link) return { text: 'escalation cannot be ruled out' };
      const [because] = link.because;
      return {
        text: `by escalation${because ? `, ${fromHolding(because)}` : `: ${link.text}`}`,
      };
    }
    if (!breach.isCertain) return this.doubt(breach, who, object);
    const witness = this.witnesses.best(breach, who, object);
    if (!witness) return { text: 'no recipient can do that' };
    return breach.target.isRequired ? this.lack(witness, object) : this.route(witness, object);
  }

  private route({ way, question }: Witness, object: Ref): Reason {
    const { engine } = this.judgement;
    const { scenario, membership } = engine;
    const { route, how } = answerRow(engine, question);
    const holder = route?.through.at(-1);
    const isOwn = way.object === object;
    const isSame = (other: Ref): boolean => other === object;
    const isAllowed = (other: Ref): boolean =>
      isSame(other) || (isOwn && engine.verdict({ ...question, object: other }) === 'allow');
    const carried = (text: string): string => (isOwn ? text : `through ${wayText(scenario, way)}: ${text}`);
    if (!route || !holder || !isPrincipalId(holder.id))
      return {
        text: carried(how),
        people: isPrincipalId(question.who) ? undefined : this.only(question.who),
        covers: isAllowed,
      };
    const isGroup = membership.isGroup(holder.id);
    const isOnIt = route.on.id === object;
    // A thousand tables with an owner each are one cause, and not a thousand.
    if (isOnIt && isOwn && !route.right && isInSchema(route.on.type))
      return {
        text: `as ${route.holds.replace(/ of .*$/, '')} of the ${TYPES[route.on.type].label}`,
        people: this.inside(holder.id),
        covers: isSame,
      };
    const whom = isGroup
      ? `${isOwn ? 'through ' : ''}${holder.name}`
      : `${isOwn ? 'directly, ' : ''}${holder.name}`;
    return {
      text: carried([whom, route.holds].filter(Boolean).join(', ')),
      origin: route.origin,
      holder: holder.id,
      on: isOwn ? route.on.id : undefined,
      people: this.inside(holder.id),
      covers: isOnIt ? isSame : isAllowed,
    };
  }

  private lack({ question }: Witness, object: Ref): Reason {
    const { engine } = this.judgement;
    const { scenario } = engine;
    const failed = stepsOf(engine.evidence(question)).find(
      ({ step }) => step.kind === 'requirement' && step.result === 'deny',
    );
    const only = (other: Ref): boolean => other === object;
    if (!failed)
      return { text: engine.explain(question).summary, people: this.only(question.who), covers: only };
    const { step, evidence, within } = failed;
    const isOnIt = step.subject.id === object;
    if (within.length > 0 || evidence.kind === 'fact')
      return { text: `because ${step.found}`, covers: isOnIt || within.length > 0 ? only : undefined };
    const parent = scenario.get(evidence.subject.parent);
    const isAmongOthers = isOnIt && isInSchema(step.subject.type);
    const where = isAmongOthers
      ? `${plural(TYPES[step.subject.type].label)} in ${described(scenario, parent)}`
      : described(scenario, evidence.subject);
    return {
      text: step.lack ? `without ${step.lack.right} on ${where}` : `failing “${step.label}” on ${where}`,
      people: this.failing(evidence, isAmongOthers),
      covers: isOnIt && !isAmongOthers ? only : undefined,
    };
  }

  private doubt({ target }: Breach, who: Id, object: Ref): Reason {
    const { engine, scope, audience, guardrail } = this.judgement;
    const { scenario } = engine;
    const notKnown = (text: string): string => `not known: ${text}`;
    if (audience && audience.truthOf(who) !== YES) {
      const [open] = [...(guardrail.who ?? []), ...(guardrail.exceptWho ?? [])]
        .flatMap((text) => selected(scenario, text, 'who'))
        .concat(scenario.get(who))
        .flatMap(({ id }) => engine.membership.opennessOf(id));
      const text = open
        ? unknownOf(scenario, new Gap(scenario.get(open.id), open.key)).text
        : guardrail.together
          ? 'whether they can do the rest'
          : 'who is active';
      return { text: notKnown(text), people: audience.certain.not };
    }
    const { doubtful } = scope.selection(target);
    const people = audience?.certain;
    if (typeof object === 'number' && doubtful.has(object)) {
      const gap = flowsIn(scenario).untraced.find(({ on }) => on === object)?.doubt;
      const entity = scenario.get(object);
      const what = !target.tag || (gap && !isUnknown(entity, 'tags')) ? 'what they read' : 'their tags';
      return {
        text: notKnown(
          gap?.key === 'path'
            ? 'the paths of some tables or volumes'
            : `${plural(TYPES[entity.type].label)} and ${what}`,
        ),
        people,
        covers: (each) => doubtful.has(each),
      };
    }
    const covers = (each: Ref): boolean => !doubtful.has(each);
    // Both are surely meant, so no way is certain, and the first is as good as any.
    const [witness] = this.witnesses.all(target, who, object);
    const gap = witness?.way.doubt;
    const [fact] = gap
      ? [unknownOf(scenario, gap)]
      : witness
        ? unknownsOf(engine.evidence(witness.question))
        : [];
    if (!fact) return { text: notKnown('whether a mask applies'), people, covers };
    const isOwn = fact.entity.id === object && isInSchema(fact.entity.type);
    const text = isOwn
      ? fact.text.replace(
          `${TYPES[fact.entity.type].label} ${fact.entity.name}`,
          `some ${plural(TYPES[fact.entity.type].label)}`,
        )
      : fact.text;
    return { text: notKnown(text), people, covers };
  }

  private inside(holder: Id): Sieve {
    const { membership } = this.judgement.engine;
    return cached(this.sieves, `${holder}`, () =>
      Sieve.of(asBits(membership.crowdOf(holder), membership.words).sure),
    );
  }

  private only(who: Id): Sieve {
    return cached(this.sieves, `only ${who}`, () => new Sieve((id) => id === who));
  }

  /** Those who fail the same step. At the last step, whoever is left does. */
  private failing(evidence: Evidence, isLast: boolean): Sieve | undefined {
    const { stage, subject, actor } = evidence;
    if (evidence.kind !== 'among') return isLast ? undefined : this.only(actor);
    const { leaf } = evidence;
    const key = `${leaf.rule} ${leaf.label} ${subject.id} ${stage.workspace?.id}`;
    if (isLast) return undefined;
    const { scenario, stages, membership } = this.judgement.engine;
    return cached(this.sieves, key, () => {
      const { maybe } = asBits(stages.crowd({ requirement: leaf, subject, stage }), membership.words);
      return Sieve.of(lessBits(everyoneIn(scenario), maybe));
    });
  }
}

/** Siblings mostly share a cause. */
function inFamilies({ engine: { scenario } }: Judgement, breach: Breach): Breach[] {
  const familyOf = (ref: Ref): string =>
    typeof ref === 'string' ? ref : `${scenario.get(ref).parent} ${scenario.get(ref).type}`;
  return [...groupBy(breach.objects, familyOf).values()].map((objects) => ({ ...breach, objects }));
}

const gravity = ({ waiver, isCertain }: Pick<Breach, 'waiver' | 'isCertain'>): number =>
  waiver ? 0 : isCertain ? 2 : 1;

/** Breaches grouped by cause: certain ones first, then unknown, then waived, and of each the widest first. */
export function* causesOf(judgement: Judgement, breaches = judgement.breaches): Work<Cause[]> {
  const reasons = new Reasons(judgement);
  const waivers = judgement.guardrail.waive ?? [];
  const found = new Map<string, { reason: Reason; breaches: Breach[] }>();
  const note = (reason: Reason, breach: Breach): void => {
    const key = `${breach.isCertain} ${waivers.indexOf(breach.waiver as Waiver)} ${reason.text}`;
    cached(found, key, () => ({ reason, breaches: [] as Breach[] })).breaches.push(breach);
  };
  // The largest come last, and so are taken first.
  const pending = breaches
    .flatMap((breach) => inFamilies(judgement, breach))
    .sort((a, b) => gravity(a) - gravity(b) || a.objects.length - b.objects.length);
  for (let [breach, count] = [pending.pop(), 0]; breach; breach = pending.pop()) {
    if (++count > MOST_EXPLAINED) {
      note({ text: REST }, breach);
      continue;
    }
    yield;
    const reason = yield* reasons.of(breach);
    const { people: sieve, covers = () => true } = reason;
    const fits = sieve?.passes(breach.people.first) ? sieve : undefined;
    const [people = breach.people, others] = fits
      ? [breach.people.minus(fits.not), breach.people.minus(fits)]
      : [];
    const byCover = groupBy(breach.objects, (object) => object === breach.objects[0] || covers(object));
    note(reason, { ...breach, people, objects: byCover.get(true) as Ref[] });
    const rest = byCover.get(false);
    if (others) pending.push({ ...breach, people: others });
    if (rest) pending.push({ ...breach, people, objects: rest });
  }
  const causes: Cause[] = [];
  for (const [key, { reason, breaches: some }] of found) {
    const [people, objects] = [everyoneAmong(some.map((each) => each.people)), objectsIn(some)];
    const { isCertain, waiver } = some[0] as Breach;
    const extent = extentText(judgement, people, objects);
    causes.push({
      key,
      reason: reason.text,
      origin: reason.origin,
      holder: reason.holder,
      on: reason.on,
      extent,
      isCertain,
      waiver,
      breaches: some,
      people,
      objects,
    });
    yield;
  }
  const width = ({ reason, people, objects }: Cause): number =>
    reason === REST ? 0 : people.size * objects.size;
  return causes.sort((a, b) => gravity(b) - gravity(a) || width(b) - width(a));
}

/** "through analysts, SELECT on schema sales.gold: 14 people, 212 tables". */
export const causeText = ({ reason, extent }: Cause): string => `${reason}: ${extent}`;
