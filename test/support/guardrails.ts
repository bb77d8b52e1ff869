import { Clearness } from '../../src/analysis/access/clearness';
import { unsureWaysTo, untracedFor, waysTo } from '../../src/analysis/access/ways';
import { actionsOfKind, isKind } from '../../src/analysis/access/kinds';
import { TagSelection } from '../../src/analysis/access/tags';
import { findChain } from '../../src/analysis/escalation/find-chain';
import { judgeGuardrails, type Judgement, type JudgeOptions } from '../../src/analysis/guardrails/judge';
import { Engine } from '../../src/engine/engine';
import { everyoneIn } from '../../src/engine/evaluate/crowd';
import { isRecipientAction } from '../../src/engine/evaluate/request';
import { logicFor } from '../../src/engine/lists/sweep';
import { commit } from '../../src/model/commit';
import { editsFor } from '../../src/model/editor';
import { ACCOUNT, type Entity, type Id } from '../../src/model/entity';
import { fullName, reference } from '../../src/model/names';
import { ASKABLE_TYPES } from '../../src/model/question';
import type { Scenario } from '../../src/model/scenario';
import { isGroup } from '../../src/model/types';
import { finished } from '../../src/model/work';
import { listableActions } from '../../src/rules/actions';
import { MAYBE, NO, RESULTS, YES } from '../../src/rules/requirement';
import type { Dice } from './random-scenario';

export const TODAY = '2027-03-01';

export const judged = (scenario: Scenario, options: JudgeOptions = {}) =>
  finished(judgeGuardrails(new Engine(scenario), { today: TODAY, ...options }));

const DOINGS = [
  'read',
  'read',
  'read',
  'select',
  'select',
  'write',
  'manage',
  'see',
  'run',
  'insert',
  'create',
];

/** A guardrail that may have any key but `escalation`. */
export function randomGuardrail(dice: Dice, scenario: Scenario) {
  const some = <T>(odds: number, make: () => T) =>
    dice.chance(odds) ? [...new Set([make(), ...(dice.chance(0.25) ? [make()] : [])])] : undefined;
  const one = (...types) => reference(scenario, dice.pick(scenario.ofType(...types)));
  const who = () =>
    dice.chance(0.7)
      ? one('group', 'group', 'group', 'user', 'servicePrincipal', 'recipient')
      : dice.pick(['user:*', 'group:*1', '*0', 'servicePrincipal:*']);
  const object = () =>
    dice.chance(0.7)
      ? one('catalog', 'catalog', 'schema', 'table', 'view', 'workspace', 'dashboard', 'metastore')
      : dice.pick(['catalog:*0', 'table:*.table1', 'schema:catalog0.*', '*view*']);
  const tag = () => dice.pick(['pii', 'pii', 'pii=ssn', 'pii=email']);
  const isNever = dice.chance(0.7);
  const tags = some(0.4, tag);
  const places = scenario.ofType('workspace');
  const fields = {
    who: some(0.75, who),
    exceptWho: some(0.3, who),
    [isNever ? 'never' : 'always']: some(1, () => dice.pick(DOINGS)),
    object: some(0.65, object),
    tag: tags,
    workspace: places.length > 0 ? some(0.25, () => dice.pick(places).name) : undefined,
    unmasked: (isNever && tags && dice.chance(0.5)) || undefined,
    together: some(isNever ? 0.25 : 0, () => ({
      action: [dice.pick(DOINGS)],
      object: some(0.8, object),
      tag: some(0.2, tag),
    })),
    waive: some(0.3, () => ({
      who: some(0.7, who),
      object: some(0.5, object),
      until: dice.pick(['2027-02-28', TODAY, '2028-01-01']),
    })),
  };
  return JSON.parse(JSON.stringify(fields));
}

export function withRandomGuardrails(dice: Dice, scenario: Scenario, count: number, make = randomGuardrail) {
  const edits = editsFor(scenario, (editor) => {
    for (let n = 0; n < count; n++) editor.create('guardrail', ACCOUNT, `rule ${n}`, make(dice, scenario));
  });
  const result = commit(scenario, edits);
  if (!result.ok) throw new Error(result.problems[0].message);
  return result.scenario;
}

/** "who doing object" to "certain" or "possible", with "waived". */
export function pairsOf({ breaches }: Pick<Judgement, 'breaches'>) {
  const pairs = new Map<string, string>();
  for (const { people, objects, target, isCertain, waiver } of breaches.toSorted(
    (a, b) => +a.isCertain - +b.isCertain,
  ))
    for (const who of people.cohorts().flat())
      for (const object of objects)
        pairs.set(
          `${who} ${target.doing} ${object}`,
          `${isCertain ? 'certain' : 'possible'}${waiver ? ' waived' : ''}`,
        );
  return pairs;
}

/** The format's definition, one question at a time. It shares no selection and no set with the judge. */
export function bruteForce({ engine, guardrail, scope: { standIns } }: Judgement) {
  const { scenario, membership } = engine;
  const fits = (text: string, entity: Entity) => {
    const shape = new RegExp(`^${text.replace(/[.]/g, '\\.').replaceAll('*', '.*')}$`, 'i');
    const written = text.includes(':')
      ? reference(scenario, entity).replace('localGroup:', text.startsWith('group:') ? 'group:' : '$&')
      : fullName(scenario, entity);
    return shape.test(written);
  };
  const everyone = scenario.ofType('user', 'servicePrincipal', 'group', 'localGroup', 'recipient');
  const isActive = (each: Entity) => !isGroup(each) && each.type !== 'recipient' && each.active !== false;
  const activity = (each: Entity) =>
    each.active === undefined && each.unknown?.includes('active') ? MAYBE : YES;
  const isOpen = (each: Entity) => isGroup(each) && !!each.unknown?.includes('members');
  const isAmong = (person: Entity, texts: readonly string[], isWhole = false) => {
    const named = everyone.filter((each) =>
      texts.some(
        (text) => fits(text, each) && (!text.includes('*') || (each.active !== false && !each.implicit)),
      ),
    );
    const inGroup = (group: Entity) => {
      const inside = person.type === 'recipient' ? NO : membership.isIn(person.id, group.id);
      if (isWhole) return inside;
      if (isActive(person)) return Math.min(inside, activity(person));
      const members = everyone.filter((each) => isActive(each) && membership.isIn(each.id, group.id) === YES);
      const isEmpty = YES - Math.max(NO, ...members.map(activity));
      if (person === group && isEmpty !== NO) return isEmpty;
      return isOpen(person) && inside === YES ? MAYBE : NO;
    };
    const itself = texts.some((text) => !text.includes('*') && fits(text, person)) ? YES : activity(person);
    return Math.max(
      NO,
      ...named.map((each) => (isGroup(each) ? inGroup(each) : each === person ? itself : NO)),
    );
  };
  const isMeant = (person: Entity) => {
    const anyone =
      isActive(person) || person.type === 'recipient' ? activity(person) : isOpen(person) ? MAYBE : NO;
    const isOutside = person.type === 'recipient' && guardrail.workspace;
    const among = guardrail.who ? isAmong(person, guardrail.who) : anyone;
    return isOutside ? NO : Math.min(among, YES - isAmong(person, guardrail.exceptWho ?? [], true));
  };
  const isNamed = (entity: Entity, texts) =>
    ASKABLE_TYPES.includes(entity.type) && texts.some((text) => fits(text, entity));
  const isInside = (entity: Entity, texts) => scenario.lineage(entity).some((each) => isNamed(each, texts));
  const isEmpty = (container: Entity) =>
    scenario
      .descendants(container.id)
      .every(({ id, type }) => standIns.has(id) || ['schema', 'policy'].includes(type));
  const workspaces = scenario
    .ofType('workspace')
    .filter(({ name }) => guardrail.workspace?.includes(name) ?? true);
  const actionsOn = (entity: Entity, doing) =>
    isKind(doing)
      ? actionsOfKind(entity.type, doing)
      : listableActions(entity.type).filter((each) => each === doing);
  const logic = logicFor(everyoneIn(scenario), [engine.stages]);

  function selectedBy(doing, { object, tag }, isNever: boolean) {
    const tags = tag && new TagSelection(scenario, tag);
    const isHere = (entity: Entity) =>
      [undefined, ...workspaces].includes(scenario.enclosing(entity, 'workspace'));
    const found = new Map<Entity, number>();
    for (const entity of scenario.ofType(...ASKABLE_TYPES)) {
      if (actionsOn(entity, doing).length === 0 || !isHere(entity) || (object && !isInside(entity, object)))
        continue;
      const isInEmpty = (each: Entity) =>
        ['schema', 'catalog'].includes(each.type) &&
        !standIns.has(each.id) &&
        isEmpty(each) &&
        isNamed(each, object ?? []);
      if (standIns.has(entity.id) && (entity.type !== 'table' || !scenario.lineage(entity).some(isInEmpty)))
        continue;
      const truth = !tags || tags.how(entity) ? YES : tags.doubt(entity) ? MAYBE : NO;
      if (truth !== NO) found.set(entity, truth);
    }
    if (doing === 'read' && isNever)
      for (const { on } of [...found.keys()].flatMap((each) => untracedFor(scenario, each)))
        if (!found.has(scenario.get(on)) && isHere(scenario.get(on))) found.set(scenario.get(on), MAYBE);
    return found;
  }

  function does(person: Entity, doing, entity: Entity, clearness?: Clearness, isRequired = false) {
    const ways =
      doing === 'read'
        ? [...waysTo(scenario, [entity.id]), ...(isRequired ? unsureWaysTo(scenario, entity) : [])]
        : actionsOn(entity, doing).map((action) => ({
            action,
            object: entity.id,
            on: entity.id,
            metastore: undefined,
          }));
    let best = NO;
    for (const way of ways) {
      const { action, object, metastore } = way;
      const subject = typeof object === 'number' ? scenario.get(object) : undefined;
      const home = subject && scenario.enclosing(subject, 'workspace');
      const places = workspaces.filter((each) =>
        home ? each === home : subject || each.metastore === metastore,
      );
      const settings = workspaces.length > 0 ? places.map(({ id }) => ({ workspace: id })) : [{ metastore }];
      const through = clearness?.through(way) ?? YES;
      const isRecipient = person.type === 'recipient';
      const clear = isRecipient ? (through === YES ? YES : MAYBE) : logic.truthFor(through, person.id);
      for (const setting of !isRecipient
        ? settings
        : subject && isRecipientAction(subject.type, action)
          ? [{}]
          : []) {
        const question = { who: person.id, action, object, ...setting };
        const isWithinReach = guardrail.escalation && finished(findChain(engine, question)).chain;
        best = Math.max(
          best,
          Math.min(
            clear,
            'doubt' in way && way.doubt ? MAYBE : YES,
            isWithinReach ? YES : RESULTS.indexOf(engine.verdict(question)),
          ),
        );
      }
    }
    return best;
  }

  const pairs = new Map<string, string>();
  const others = (guardrail.together ?? []).map((deed) =>
    deed.action.flatMap((doing) =>
      [...selectedBy(doing, deed, true)].map((each) => [doing, ...each] as const),
    ),
  );
  const people = everyone.flatMap((person) => {
    const able = (some) =>
      Math.max(NO, ...some.map(([doing, entity, truth]) => Math.min(truth, does(person, doing, entity))));
    const truth = isMeant(person) && Math.min(isMeant(person), ...others.map(able));
    return truth === NO ? [] : [[person, truth] as const];
  });
  const waivers = (guardrail.waive ?? []).filter(({ until }) => until >= TODAY);
  for (const doing of guardrail.never ?? guardrail.always) {
    const isRead = guardrail.unmasked && ['read', 'select'].includes(doing);
    const clearness = isRead
      ? new Clearness(engine, logic, new TagSelection(scenario, guardrail.tag))
      : undefined;
    for (const [entity, isSelected] of selectedBy(doing, guardrail, !!guardrail.never))
      for (const [person, meant] of people) {
        const answer = does(person, doing, entity, clearness, !guardrail.never);
        const truth = Math.min(isSelected, meant, guardrail.never ? answer : YES - answer);
        if (truth === NO) continue;
        const isStranger = isGroup(person) && membership.opennessOf(person.id).length > 0;
        const waived = Math.max(
          NO,
          ...waivers
            .filter(({ object }) => !object || isInside(entity, object))
            .map(({ who }) => (who ? Math.max(isAmong(person, who), isStranger ? MAYBE : NO) : YES)),
        );
        const isPlain = guardrail.never && !guardrail.exceptWho && !guardrail.unmasked;
        const isInDoubt = waived === MAYBE || (waived === NO && isStranger && !isPlain);
        pairs.set(
          `${person.id} ${doing} ${entity.id}`,
          `${truth === YES && !isInDoubt ? 'certain' : 'possible'}${waived === YES ? ' waived' : ''}`,
        );
      }
  }
  return pairs;
}

export const idNamed = (scenario: Scenario, text: string): Id =>
  scenario.all().find((each) => reference(scenario, each) === text).id;
