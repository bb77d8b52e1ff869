import type { Engine } from '../../engine/engine';
import { ACCOUNT, ACCOUNT_USERS, type Entity, type Id, type Ref } from '../../model/entity';
import type { GuardrailForm } from '../../model/guardrails';
import { principalName, reference } from '../../model/names';
import { Refusal } from '../../model/refusal';
import type { Scenario } from '../../model/scenario';
import type { Work } from '../../model/work';
import { YES } from '../../rules/requirement';
import type { SurveyText } from '../access/survey';
import { audienceOf } from './audience';
import { causesOf } from './causes';
import { judgeGuardrails, type Judgement } from './judge';
import { everyoneAmong } from '../people/everyone-among';
import { objectsIn } from './wording';

const MOST_NAMES = 40;

/** How a guardrail that is not in the scenario would stand. */
export function* tryGuardrail(engine: Engine, form: GuardrailForm): Work<Judgement> {
  const guardrail: Entity = {
    ...form,
    id: engine.scenario.nextId('guardrail'),
    type: 'guardrail',
    parent: ACCOUNT,
  };
  return (yield* judgeGuardrails(engine, { guardrails: [guardrail] }))[0] as Judgement;
}

/** Those who can now: by the groups through which they can, where all of a group's members do, and the rest by name. */
function* whoCanNow(judgement: Judgement): Work<string[]> {
  const { engine, breaches } = judgement;
  const { scenario, membership } = engine;
  const certain = breaches.filter(({ isCertain }) => isCertain);
  const able = everyoneAmong(certain.map(({ people }) => people));
  const left = new Set(able);
  const names: string[] = [];
  for (const { holder } of yield* causesOf(judgement, certain)) {
    const group = scenario.find(holder);
    if (!group || group.type !== 'group' || group.id === ACCOUNT_USERS) continue;
    const name = principalName(scenario, group);
    const covered = [...left].filter((id) => id < 0 && membership.isIn(id, group.id) === YES);
    const members = audienceOf(engine, [name]);
    const isWhole = !scenario
      .ofType('user', 'servicePrincipal')
      .some(({ id }) => members.truthOf(id) === YES && !able.has(id));
    if (covered.length === 0 || !isWhole) continue;
    names.push(name);
    for (const id of covered) left.delete(id);
  }
  if (names.length + left.size > MOST_NAMES)
    throw new Refusal(
      'Too many can do this, each in their own way, to name them all. Narrow the list, or choose a principal.',
    );
  return [...names, ...[...left].map((id) => principalName(scenario, scenario.get(id)))];
}

/** The fewest containers and objects that hold all of `inside` and none of `outside`. */
function covering(scenario: Scenario, inside: readonly Ref[], outside: ReadonlySet<Ref>): string[] {
  const lineage = (ref: Ref): Entity[] =>
    typeof ref === 'number' ? scenario.lineage(scenario.get(ref)) : [];
  const mixed = new Set<Id>([ACCOUNT, ...[...outside].flatMap(lineage).map(({ id }) => id)]);
  const tops = inside.flatMap((ref) => lineage(ref).findLast(({ id }) => !mixed.has(id)) ?? []);
  return [...new Set(tops)].map((entity) => reference(scenario, entity));
}

/** Guardrails that say what a list of the Access view shows today, the likeliest first. */
export function* keeping(engine: Engine, { question, tag }: SurveyText): Work<GuardrailForm[]> {
  const { who, action = 'read', object, workspace } = question;
  const some = (text?: string): string[] | undefined => (text ? [text] : undefined);
  const base = { name: '', who: some(who), object: some(object), tag: some(tag), workspace: some(workspace) };
  const [never, always] = [
    { ...base, never: [action] },
    { ...base, always: [action] },
  ];
  const able = yield* tryGuardrail(engine, never);
  if (able.status === 'invalid') throw new Refusal(able.slips);
  if (able.status !== 'broken') return [never];
  if (!who) return [{ ...never, exceptWho: yield* whoCanNow(able) }];
  const unable = yield* tryGuardrail(engine, always);
  if (unable.status === 'holds') return [always];
  const { scenario } = able.engine;
  const selected = able.scope
    .selection(able.breaches[0]!.target)
    .objects.filter((ref) => typeof ref === 'string' || !able.scope.standIns.has(ref));
  const forms = (
    [
      [never, able],
      [always, unable],
    ] as const
  ).flatMap(([form, { breaches }]) => {
    const broken = objectsIn(breaches);
    const objects = covering(
      scenario,
      selected.filter((ref) => !broken.has(ref)),
      broken,
    );
    return objects.length > 0 && objects.length <= MOST_NAMES ? { ...form, object: objects } : [];
  });
  if (forms.length === 0)
    throw new Refusal('This list is too mixed to say in one guardrail. Narrow it to a container or a tag.');
  return forms;
}
