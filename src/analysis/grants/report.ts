import { Engine } from '../../engine/engine';
import { unknownOf } from '../../engine/explain/naming';
import { realMembers } from '../../engine/lists/members';
import { asOfText } from '../../model/as-of';
import { isUnknown, type Id } from '../../model/entity';
import { compareNames } from '../../model/names';
import { TRANSIENT } from '../../model/question';
import { unlessRefused } from '../../model/refusal';
import type { Scenario } from '../../model/scenario';
import { isGroup } from '../../model/types';
import { counted, formatCount } from '../../model/wording';
import type { Work } from '../../model/work';
import { Gap } from '../../rules/requirement';
import { flowsIn } from '../access/flows';
import { AccessList, type ListText } from '../access/list';
import { gridPrincipals, peopleMatching } from '../access/principals';
import { TagSelection } from '../access/tags';
import { unlistedText } from '../access/unlisted';
import { alignInSlices } from '../diff/align';
import { gravity } from '../diff/claims';
import { GrantChanges } from './changes';
import { MOST_TAGS } from './extent';
import type { GrantLedger } from './ledger';
import { Tracer } from './trace';
import { GrantWording, type GrantRow } from './wording';

export interface ReportRow extends GrantRow {
  /** Empty where nothing has changed. */
  readonly change: string;
  /** It is only in the earlier version. */
  readonly isGone: boolean;
}

/** A list with a row for each grant that its answers rest on. */
export interface GrantReport {
  readonly title: string;
  readonly estate: string;
  /** "As of 8 Jan 2027", for an imported estate. */
  readonly asOf?: string;
  /** What it is compared with. */
  readonly since?: string;
  /** By place, and there the gravest first. */
  readonly rows: readonly ReportRow[];
  /** Why rows may be missing, or incomplete. */
  readonly doubts: readonly string[];
}

export interface EarlierScenario {
  readonly scenario: Scenario;
  readonly name: string;
}

/** A group that a list names stands for its members too. Nothing where it is about everyone. */
function peopleOf({ engine, text, named }: AccessList): Id[] | undefined {
  const { scenario } = engine;
  if (text.view === 'what')
    return named.flatMap((id) => [id, ...(isGroup(scenario.get(id)) ? realMembers(scenario, id) : [])]);
  if (text.view === 'grid' && text.question.who)
    return gridPrincipals(engine, text.question, text.people ?? '').map(({ id }) => id);
  if (!text.people?.trim()) return undefined;
  const everyone = scenario.ofType('user', 'servicePrincipal', 'group', 'recipient').map(({ id }) => id);
  return everyone.filter(peopleMatching(engine, text.people));
}

/** Whether it asks for all that is held in some place, and not for the grants behind certain answers. */
const isInventory = ({ view, question, tag }: ListText): boolean =>
  view === 'grid' && !question.action && !tag;

interface TracedList {
  readonly ledger: GrantLedger;
  readonly wording: GrantWording;
}

function* traced(list: AccessList): Work<TracedList> {
  const tracer = new Tracer(list.survey, peopleOf(list));
  const objects = yield* list.objects();
  yield* tracer.trace(objects);
  if (isInventory(list.text)) yield* tracer.addIdle(objects);
  return { ledger: tracer.ledger, wording: new GrantWording(list.engine, tracer.ledger.logic) };
}

/** What a list cannot show: objects that may have its tag, and views that may hand on its data. */
export function listDoubts({ engine: { scenario }, survey, text }: AccessList): string[] {
  const { within } = survey;
  const selection = text.tag ? new TagSelection(scenario, [text.tag]) : undefined;
  const unsure = selection
    ? scenario
        .ofType(...[...survey.actions.keys()].filter((type) => type !== 'path'))
        .filter(
          (each) =>
            typeof within === 'number' &&
            scenario.isWithin(each.id, within) &&
            !selection.how(each) &&
            selection.doubt(each),
        )
    : [];
  const isContainer = typeof within === 'number' && !survey.actions.has(scenario.get(within).type);
  const carriers = unlistedText(scenario, survey.hidingCarriers(within));
  return [
    unsure.length > 0 &&
      `It is not known whether the tag ${text.tag} reaches ${counted(unsure.length, 'more object')}.`,
    isContainer || !text.question.action
      ? unlistedText(scenario)
      : carriers && `${carriers} Others may read this through one.`,
  ].filter((each) => each !== false);
}

function doubtsOf(list: AccessList, { ledger, wording }: TracedList): string[] {
  const { scenario } = list.engine;
  const gaps = [...ledger.gaps].flatMap(([key, batches]) => {
    const ids = [...new Set([...batches].flat())].filter((id) => id !== TRANSIENT);
    const more = ids.length > 1 ? ` and ${counted(ids.length - 1, 'more object')}` : '';
    return ids[0] === undefined ? [] : unknownOf(scenario, new Gap(scenario.get(ids[0]), key)).text + more;
  });
  const untraced =
    list.survey.kind === 'read' ? new Set(flowsIn(scenario).untraced.map(({ on }) => on)).size : 0;
  const untagged = list.text.tag ? 0 : scenario.all().filter((each) => isUnknown(each, 'tags')).length;
  const untold = wording.extents.tagKeys.length - MOST_TAGS;
  return [
    ...(gaps.length > 0
      ? [`Rows may be missing: the scenario does not say enough about ${gaps.join('; ')}.`]
      : []),
    ...listDoubts(list),
    ...(untraced > 0
      ? [`The sources of ${counted(untraced, 'object')} are not known, and may include this data.`]
      : []),
    ...(untagged > 0
      ? [`More data may be tagged: the tags of ${counted(untagged, 'object')} are not known.`]
      : []),
    ...(untold > 0
      ? [`Only the ${MOST_TAGS} commonest tags are shown, and not ${formatCount(untold)} others.`]
      : []),
  ];
}

const ROWS_A_SLICE = 32;

/** Collating is slow, so each place and holder is ranked once. */
function inOrder(rows: readonly ReportRow[]): ReportRow[] {
  const ranks = (key: 'place' | 'holder'): Map<string, number> =>
    new Map([...new Set(rows.map((row) => row[key]))].sort(compareNames).map((text, at) => [text, at]));
  const [places, holders] = [ranks('place'), ranks('holder')];
  return rows
    .map((row) => ({
      row,
      place: places.get(row.place) as number,
      weight: row.kinds[0] ? gravity(row.kinds[0]) : -1,
      holder: holders.get(row.holder) as number,
    }))
    .sort(
      (a, b) =>
        a.place - b.place || b.weight - a.weight || a.holder - b.holder || compareNames(a.row.on, b.row.on),
    )
    .map(({ row }) => row);
}

export function* grantReport(list: AccessList, earlier?: EarlierScenario): Work<GrantReport> {
  const { scenario } = list.engine;
  const now = yield* traced(list);
  const aligned = earlier && (yield* alignInSlices(scenario, earlier.scenario));
  // What the list names may not have been there yet.
  const oldList = aligned && unlessRefused(() => new AccessList(new Engine(aligned), list.text));
  const then = oldList && (yield* traced(oldList));
  const changes = then && new GrantChanges(then.wording, now.wording);
  const [came, went] = isInventory(list.text)
    ? ['New', 'Removed']
    : ['New in this list', 'No longer in this list'];
  const rows: ReportRow[] = [];
  const total = now.ledger.grants.size;
  for (const grant of now.ledger.grants.values()) {
    const [row, was] = [now.wording.row(grant), then?.ledger.grants.get(grant.key)];
    const change = was && changes ? changes.between(was, grant, row) : earlier ? came : '';
    if (rows.push({ ...row, change, isGone: false }) % ROWS_A_SLICE === 0) yield { done: rows.length, total };
  }
  for (const was of then?.ledger.grants.values() ?? []) {
    if (!then || now.ledger.grants.has(was.key)) continue;
    if (rows.push({ ...then.wording.row(was), change: went, isGone: true }) % ROWS_A_SLICE === 0) yield;
  }
  const dated = earlier && asOfText(earlier.scenario.account)?.replace(/^As/, 'as');
  return {
    title: list.title,
    estate: scenario.account.name,
    asOf: asOfText(scenario.account),
    since: earlier && [earlier.name, dated].filter(Boolean).join(', '),
    rows: inOrder(rows),
    doubts: doubtsOf(list, now),
  };
}
