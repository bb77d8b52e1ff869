import { answerRecord, type AccessList, type AnswerRecord, type Listed } from '../../analysis/access/list';
import type { GrantReport, ReportRow } from '../../analysis/grants/report';
import { actionWords } from '../../model/action-words';
import type { Result } from '../../model/entity';
import { groupBy } from '../../model/maps';
import { described } from '../../model/names';
import { abridged, capitalised, counted, formatCount } from '../../model/wording';
import type { Block, ListItem } from '../document/blocks';
import { groupsIn, NO_REACH } from './grant-table';

const howText = ({ how, limits }: AnswerRecord): string => (limits ? `${how} (${limits})` : how);

const hasSeveralWorkspaces = ({ survey }: AccessList): boolean => survey.workspaces.length > 1;

function countsText(answers: readonly { readonly result: Result }[]): string {
  const allowed = answers.filter(({ result }) => result === 'allow').length;
  const unknown = answers.length - allowed;
  const certain =
    allowed > 0 ? `${formatCount(allowed)} can` : unknown > 0 ? 'none for certain' : 'nobody can';
  return unknown > 0 ? `${certain}, ${formatCount(unknown)} unknown` : certain;
}

/** For each object, who can and how. */
export function whoCanBlocks(list: AccessList, listed: readonly Listed[]): Block[] {
  const { engine, survey } = list;
  const columns = ['Who', 'Answer', ...(hasSeveralWorkspaces(list) ? ['Workspace'] : []), 'How'];
  const rowOf = (record: AnswerRecord): string[] => [
    record.who,
    survey.kind ? `${record.result} ${actionWords(record.action, record.object)}` : record.result,
    ...(hasSeveralWorkspaces(list) ? [record.workspace] : []),
    howText(record),
  ];
  const open = listed.filter(({ answers }) => answers.length > 0);
  const closed = listed.length - open.length;
  return [
    listed.length === 0 ? 'No object matches.' : undefined,
    closed > 0
      ? open.length > 0
        ? `Nobody can on ${formatCount(closed)} of ${counted(listed.length, 'object')}.`
        : 'Nobody can.'
      : undefined,
    ...open.map(({ object, answers }) => ({
      heading: `${capitalised(described(engine.scenario, object))}: ${countsText(answers)}`,
      blocks: [{ columns, rows: answers.map((answer) => rowOf(answerRecord(engine, answer))) }],
    })),
  ];
}

/** For each object, the actions, with how the first comes about. A group's members may add to its own. */
export function whatCanBlocks(list: AccessList, listed: readonly Listed[]): Block[] {
  const { engine, named } = list;
  const { scenario } = engine;
  const items = listed.flatMap(({ object, answers }) => {
    const home = hasSeveralWorkspaces(list) && scenario.enclosing(scenario.get(object.parent), 'workspace');
    return [...groupBy(answers, ({ who, result }) => `${named.includes(who)} ${result}`).values()].flatMap(
      (some) => {
        const [first] = some;
        if (!first) return [];
        const actions = some
          .map(({ action, reading }) => (reading ? 'read' : actionWords(action, object.type)))
          .join(', ');
        const place = described(scenario, object) + (home ? ` in ${home.name}` : '');
        const whose = named.includes(first.who) ? '' : ', for a member';
        return {
          label: first.result,
          text: `${place}${whose}: ${actions}`,
          details: [{ text: howText(answerRecord(engine, first)) }],
        };
      },
    );
  });
  return [items.length > 0 ? { items, labelWidth: 'unknown'.length } : 'Nothing is within reach.'];
}

const MOST_USERS_NAMED = 20;

function usersText({ members = [], users }: ReportRow): string {
  if (users.length > MOST_USERS_NAMED) return abridged(users, MOST_USERS_NAMED);
  return users.join(', ') || (members.length > 0 ? 'no member for certain' : 'no known member');
}

/** Each group whose members a grant's own line cannot name. */
const memberBlocks = (report: GrantReport): Block[] => [
  {
    heading: 'Members of large groups, at any depth',
    isFolded: true,
    blocks: [
      {
        items: [...groupsIn(report)]
          .filter(([, members]) => members.length > MOST_USERS_NAMED)
          .map(([group, members]) => ({ text: group, details: [{ text: members.join(', ') }] })),
      },
    ],
  },
];

/** Grant by grant, place by place. */
export function grantBlocks(report: GrantReport, namesUsers: boolean): Block[] {
  const item = (row: ReportRow): ListItem => ({
    text: `${row.holder}: ${row.grant} on ${row.on}`,
    details: [
      { label: 'Gives', text: row.reaches || NO_REACH },
      ...(namesUsers && row.members ? [{ label: 'To', text: usersText(row) }] : []),
      ...(row.change ? [{ label: 'Change', text: row.change }] : []),
    ],
  });
  const places = [...groupBy(report.rows, ({ place }) => place)].map(([heading, some]) => ({
    heading,
    blocks: [{ items: some.map(item) }],
  }));
  return namesUsers ? [...places, ...memberBlocks(report)] : places;
}
