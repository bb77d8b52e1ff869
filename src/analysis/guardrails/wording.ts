import { actionWords } from '../../model/action-words';
import { dayText } from '../../model/as-of';
import type { Deed, EntityType, Fields, Id, Ref, Waiver } from '../../model/entity';
import { groupBy } from '../../model/maps';
import { described } from '../../model/names';
import type { Scenario } from '../../model/scenario';
import { isPattern, parseSelector, WHO_TYPES } from '../../model/selectors';
import { splitReference } from '../../model/resolve';
import { isGroup, TYPES } from '../../model/types';
import { capitalised, counted, formatCount, listed, plural } from '../../model/wording';
import type { Breach } from './breaches';
import type { Judgement } from './judge';
import type { Headcount } from '../people/headcount';
import { everyoneAmong } from '../people/everyone-among';
import { deedsOf } from './targets';

/** `catalog:*_prod` as "catalogs *_prod", and `user:*` as "users". */
function selectorText(text: string, selects: 'who' | 'object'): string {
  const { type } = splitReference(text);
  const { name } = parseSelector(text, selects);
  if (!type || name === text) return text;
  const { label } = TYPES[type];
  if (isPattern(name)) return name === '*' ? plural(label) : `${plural(label)} ${name}`;
  return selects === 'who' ? name : `${label} ${name}`;
}

const whoText = (words: readonly string[]): string => listed(words.map((text) => selectorText(text, 'who')));
const objectText = (words: readonly string[]): string =>
  listed(words.map((text) => selectorText(text, 'object')));

const TAKE_AN_OBJECT = ['read', 'see', 'run', 'manage', 'drop', 'execute'];

function deedText({ action, object, tag }: Deed, word = 'or'): string {
  const tagged = tag && `anything tagged ${listed(tag, 'or')}`;
  const what =
    tagged && object ? `${tagged} in ${objectText(object)}` : (tagged ?? (object && objectText(object)));
  const last = action.at(-1) ?? '';
  const link = last === 'write' ? ' to' : TAKE_AN_OBJECT.includes(last) ? '' : ' on';
  return `${listed(
    action.map((each) => actionWords(each)),
    word,
  )}${link} ${what ?? 'anything'}`;
}

/** "contractors, except auditors, can never read anything tagged pii". It may begin with a name. */
export function guardrailText(guardrail: Fields): string {
  const { who, exceptWho, never, workspace, unmasked, escalation } = guardrail;
  const [own, ...others] = deedsOf(guardrail) as [Deed, ...Deed[]];
  const verb = never?.length ? (who ? 'can never' : 'can') : 'can always';
  const except = exceptWho?.length ? `, except ${whoText(exceptWho)},` : '';
  return [
    `${who ? whoText(who) : never?.length ? 'Nobody' : 'Everyone'}${except}`,
    verb,
    deedText(own, never?.length ? 'or' : 'and'),
    unmasked && 'unmasked',
    ...others.map((deed) => `and also ${deedText(deed)}`),
    workspace && `in ${listed(workspace, 'or')}`,
  ]
    .filter(Boolean)
    .join(' ')
    .concat(escalation ? ', even by escalation' : '');
}

/** "ana on table sales.core.orders, until 30 Jun 2027". */
export function waiverText({ who, object, until }: Waiver): string {
  const whom = `${who ? whoText(who) : 'everyone'}${object ? ` on ${objectText(object)}` : ''}`;
  return until ? `${whom}, until ${dayText(until)}` : whom;
}

const people = (count: number): string => `${formatCount(count)} ${count === 1 ? 'person' : 'people'}`;

/** A group is there for whoever is in it. */
export function personText(scenario: Scenario, id: Id): string {
  const entity = scenario.get(id);
  return isGroup(entity) ? `someone in ${entity.name}` : described(scenario, entity);
}

export function thingText({ engine: { scenario }, scope }: Judgement, ref: Ref): string {
  if (typeof ref === 'string') return `the path ${ref}`;
  const home = scope.standIns.get(ref);
  return home === undefined
    ? described(scenario, scenario.get(ref))
    : `a new table in ${described(scenario, scenario.get(home))}`;
}

/** Most are users, who are told by what is left. */
function typesAmong(scenario: Scenario, who: Headcount): Set<EntityType> {
  const others = WHO_TYPES.filter((type) => type !== 'user')
    .flatMap((type) => scenario.idsOf(type).filter((id) => who.has(id)))
    .map((id) => scenario.get(id).type);
  return new Set(others.length < who.size ? ['user', ...others] : others);
}

/** "14 people, 212 tables", or the one of each by name. */
export function extentText(judgement: Judgement, who: Headcount, objects: ReadonlySet<Ref>): string {
  const { scenario } = judgement.engine;
  const typeOf = (ref: Ref): EntityType => (typeof ref === 'string' ? 'path' : scenario.get(ref).type);
  const [[first], [object]] = [who, objects];
  const kinds = typesAmong(scenario, who);
  const [kind = 'user'] = kinds;
  const isPeople =
    kinds.size > 1 ? !kinds.has('servicePrincipal') && !kinds.has('recipient') : kind === 'user';
  const many = isPeople
    ? people(who.size)
    : counted(who.size, kinds.size > 1 ? 'principal' : TYPES[kind].label);
  const byType = [...groupBy(objects, typeOf)].sort(([, a], [, b]) => b.length - a.length);
  const things =
    byType.length > 2
      ? counted(objects.size, 'object')
      : listed(byType.map(([type, some]) => counted(some.length, TYPES[type].label)));
  return [
    who.size === 1 && first !== undefined ? personText(scenario, first) : many,
    objects.size === 1 && object !== undefined ? thingText(judgement, object) : things,
  ].join(', ');
}

export function objectsIn(breaches: readonly Breach[]): Set<Ref> {
  const all = new Set<Ref>();
  for (const { objects } of breaches) for (const object of objects) all.add(object);
  return all;
}

export const breachesText = (judgement: Judgement, breaches: readonly Breach[]): string =>
  extentText(judgement, everyoneAmong(breaches.map(({ people }) => people)), objectsIn(breaches));

/** How it stands, in a sentence or two: "Broken: 14 people, 212 tables." */
export function summaryOf(judgement: Judgement): string {
  const { status, breaches, reasons, slips } = judgement;
  const [open, waived] = [breaches.filter(({ waiver }) => !waiver), breaches.filter(({ waiver }) => waiver)];
  const worst = status === 'broken' ? open.filter(({ isCertain }) => isCertain) : open;
  return [
    status === 'holds' && 'Holds.',
    worst.length > 0 &&
      `${status === 'broken' ? 'Broken' : 'May be broken'}: ${breachesText(judgement, worst)}.`,
    ...slips,
    ...(status === 'broken' ? [] : reasons.map(capitalised)),
    waived.length > 0 && `Waived: ${breachesText(judgement, waived)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
