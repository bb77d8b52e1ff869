import type { Id, Question, Ref } from '../../model/entity';
import { addTo, cached, groupBy, newMap } from '../../model/maps';
import type { Work } from '../../model/work';
import { objectsAt } from '../access/flows';
import { isKind } from '../access/kinds';
import type { Breach } from '../guardrails/breaches';
import type { Judgement } from '../guardrails/judge';
import { everyoneAmong } from '../people/everyone-among';
import type { People } from '../people/people';
import { thingText } from '../guardrails/wording';
import { Witnesses } from '../guardrails/witnesses';
import type { MapKind } from './kinds';
import type { Marks } from './marks';
import type { Node } from './nodes';
import type { Tone } from './picture';
import { kindOf } from './reach';
import type { BoxFinder } from './where';

/** A breach on the objects of one box. */
interface BoxedBreach {
  readonly judgement: Judgement;
  readonly breach: Breach;
  readonly box: Node;
  readonly tone: Tone;
  readonly kind: MapKind;
  readonly objects: readonly Ref[];
}

/** Puts the breaches that are not waived on the map's boxes. A judgement has stand-ins of its own, with other ids. */
export class Breaches {
  /** `members` has the map's stand-in for each empty group, where a judgement names the group itself. */
  constructor(
    private readonly judgements: readonly Judgement[],
    private readonly places: BoxFinder,
    private readonly members: ReadonlyMap<Id, Id>,
  ) {}

  *noteOn(marks: Marks): Work<void> {
    const byBox = new Map<Node, Map<string, BoxedBreach[]>>();
    for (const each of this.placed()) {
      addTo(
        cached(byBox, each.box, newMap<string, BoxedBreach[]>),
        `${each.tone} ${each.kind} ${each.breach.isCertain}`,
        each,
      );
      yield;
    }
    for (const alike of [...byBox.values()].flatMap((each) => [...each.values()])) {
      const { tone, box, kind, breach } = alike[0] as BoxedBreach;
      const people = [...everyoneAmong(alike.map((each) => each.breach.people))];
      marks.note(
        tone,
        box,
        kind,
        people.map((id) => this.members.get(id) ?? id),
        breach.isCertain,
      );
      yield;
    }
  }

  /** One person's breaches on one line, the certain ones first. Each is worked out only when it is wanted. */
  instancesOf(
    box: Node,
    tone: Tone,
    kind: MapKind,
    person: Id,
  ): (() => { question: Question; label: string; guardrail: Id } | undefined)[] {
    const who = [...this.members].find(([, member]) => member === person)?.[0] ?? person;
    const holds = new Map<People, boolean>();
    return [...this.placed()]
      .filter((each) => each.box === box && each.tone === tone && each.kind === kind)
      .filter(({ breach }) => cached(holds, breach.people, (people) => people.has(who)))
      .sort((a, b) => Number(b.breach.isCertain) - Number(a.breach.isCertain))
      .flatMap(({ judgement, breach, objects }) => {
        const witnesses = new Witnesses(judgement);
        const { id, name } = judgement.guardrail;
        return objects.map((object) => () => {
          const question = witnesses.best(breach, who, object)?.question;
          const how = breach.byEscalation ? ', by escalation' : '';
          return (
            question && { question, label: `${name} · ${thingText(judgement, object)}${how}`, guardrail: id }
          );
        });
      });
  }

  private *placed(): Generator<BoxedBreach> {
    for (const judgement of this.judgements) {
      const { scenario } = judgement.engine;
      const boxOf = (ref: Ref): Node | undefined => {
        const id =
          typeof ref === 'string'
            ? objectsAt(scenario, ref, scenario.account)[0]
            : (judgement.scope.standIns.get(ref) ?? ref);
        return id === undefined ? undefined : this.places.nearest(judgement.scope.standIns.get(id) ?? id);
      };
      for (const breach of judgement.breaches.filter(({ waiver }) => !waiver)) {
        const { doing, isRequired } = breach.target;
        for (const [box, objects] of groupBy(breach.objects, boxOf)) {
          const [first] = objects;
          const kind = isKind(doing)
            ? doing
            : kindOf(typeof first === 'number' ? scenario.get(first).type : 'path', doing);
          if (box) yield { judgement, breach, box, tone: isRequired ? 'lacking' : 'breach', kind, objects };
        }
      }
    }
  }
}
