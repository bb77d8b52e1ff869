import { expect, test } from 'vitest';
import { breaksOf } from '../../src/analysis/breaks/breaks';
import { align } from '../../src/analysis/diff/align';
import { offboard } from '../../src/analysis/offboarding/offboard';
import { takeAwayAdvice } from '../../src/analysis/proposals/advice';
import { Review } from '../../src/analysis/review/review';
import { summaryOf } from '../../src/analysis/review/summary';
import { usedLosses } from '../../src/analysis/usage/losses';
import { Engine } from '../../src/engine/engine';
import { breakageText } from '../../src/formats/reports/review';
import { finished } from '../../src/model/work';
import { usageFrom } from '../usage/support';
import { ask, estate } from './advice-support';

function verdict(before: Engine, later: Engine) {
  const after = new Engine(align(before.scenario, later.scenario));
  const review = finished(Review.of({ before, after, filter: {}, unseen: [] }));
  return breakageText(finished(summaryOf(review, finished(review.breakages()), false)));
}

const withGrant = (grants: string, { securables = [], ...rest }) =>
  estate({
    securables: [`{ type: table, name: c.s.u, owner: owners, grants: { ${grants} } }`, ...securables],
    ...rest,
  });
const view = (fields: string) => ({ securables: [`{ type: view, name: c.s.v, ${fields} }`] });
const job = (fields: string) => ({ objects: [`{ type: job, name: j, creator: ben, ${fields} }`] });

test.each([
  ['view c.s.v', view('reads: ["table:c.s.u"], unknown: [owner]')],
  ['view c.s.v', view('unknown: [owner, reads]')],
  ['job j', job('reads: ["table:c.s.u"], unknown: [runAs]')],
  ['job j', job('unknown: [runAs]')],
  [
    'table c.s.v',
    {
      securables: ['{ type: table, name: c.s.v, owner: ana, unknown: [streaming, reads] }'],
    },
  ],
  ['share out', { securables: ['{ type: share, name: out, unknown: [owner, assets] }'] }],
])('a revoke is no all-clear beside %s with %j', (name, more) => {
  const [given, taken] = [withGrant('analysts: [SELECT]', more), withGrant('', more)];
  expect(verdict(given, taken)).toBe(
    `Nothing is known to break, but too little is known about ${name} to be sure.`,
  );
});

test.each([
  view('reads: ["table:c.s.t"], unknown: [owner]'),
  view('owner: etl, unknown: [reads]'),
  job('runAs: etl, unknown: [reads]'),
])('but it is one where the change cannot bear on what is not known: %j', (more) => {
  expect(verdict(withGrant('analysts: [SELECT]', more), withGrant('', more))).toBe('Nothing breaks.');
});

test('a view breaks also in a workspace whose metastore is not known', () => {
  const more = view('owner: etl, reads: ["table:c.s.u"]');
  const [given, taken] = ['etl: [SELECT]', ''].map((grants) => {
    const scenario = withGrant(grants, more).scenario.fork();
    scenario.put({ ...scenario.ofType('workspace')[0], metastore: undefined, unknown: ['metastore'] });
    return new Engine(scenario);
  });
  expect(verdict(given, taken)).toBe('1 thing breaks.');
});

const CHECK = 'expect: [{ who: ana, action: select, object: "table:c.s.u", result: allow }]';
const UNSURE = 'Nothing is known to break, but too little is known about';

test('a check whose answer was unknown breaks once that is certainly wrong', () => {
  const more = { more: CHECK, workspace: '    unknown: [entitlements]' };
  const [given, taken] = [withGrant('ana: [SELECT]', more), withGrant('', more)];
  expect(verdict(given, taken)).toBe('1 thing breaks.');
  const after = new Engine(align(given.scenario, taken.scenario));
  expect(finished(breaksOf(given, after, [])).map(({ entity }) => entity.type)).toEqual(['check']);
});

test.each([
  ['a check', CHECK, 'ana: [SELECT]', ''],
  ['a check', CHECK.replace('allow', 'deny'), '', 'ana: [SELECT]'],
  [
    'guardrail “g”',
    'guardrails: [{ name: g, who: ana, always: select, object: "table:c.s.u" }]',
    'ana: [SELECT]',
    '',
  ],
])('%s that is unknown on both sides is no all-clear: %#', (name, more, was, is) => {
  const [before, after] = [was, is].map((grants) =>
    estate({
      securables: [`{ type: table, name: c.s.u, owner: owners, grants: { ${grants} }, unknown: [grants] }`],
      workspace: '    unknown: [entitlements]',
      more,
    }),
  );
  expect(verdict(before, after)).toBe(`${UNSURE} ${name} to be sure.`);
});

test.each([
  ['owner: etl', 'ana alone', []],
  [
    'unknown: [owner]',
    'ana and perhaps others',
    [expect.stringMatching(/^Too little is known about view c.s.v/)],
  ],
])('a take-away beside a view with %s affects %s', (owner, whom, notes) => {
  const engine = withGrant('ana: [SELECT]', view(`reads: ["table:c.s.u"], ${owner}`));
  const [best] = finished(takeAwayAdvice(engine, ask(engine, 'ana', 'select', 'table:c.s.u'))).proposals;
  expect(best).toMatchObject({ title: `One change, affecting ${whom}`, notes });
});

test.each([
  ['job j', job('reads: ["table:c.s.t"], unknown: [acl]')],
  ['workspace prod', { workspace: '    unknown: [objects]' }],
])('offboarding is no all-clear beside %s', (name, more) => {
  const engine = estate(more);
  const { breaks, remaining } = finished(offboard(engine, ask(engine, 'ana', 'select', 'table:c.s.t').who));
  for (const found of [breaks, remaining])
    expect(found.map(({ text }) => text())).toEqual([expect.stringContaining(`known about ${name}`)]);
});

test.each([
  ['ana: [SELECT]', '', 'd.s.u', 1],
  ['idp: [SELECT]', '', 'd.s.u', 1],
  ['ana: [SELECT], analysts: [SELECT]', 'analysts: [SELECT]', 'd.s.u', 0],
  ['ana: [MODIFY]', '', 'd.s.u', 0],
  ['ben: [SELECT]', '', 'd.s.u', 0],
  ['', 'ana: [SELECT]', 'd.s.u', 0],
  ['ana: [SELECT]', '', 'd.s.unlisted', 1],
])(
  'a recorded use whose answer stays unknown, from {%s} to {%s} on %s, may be lost: %i',
  (was, is, table, count) => {
    const [before, later] = [was, is].map(
      (grants) =>
        estate({
          principals: ['{ type: group, name: idp, unknown: [members] }'],
          securables: [
            `{ type: catalog, name: d, grants: { ${grants} }, unknown: [grants] }`,
            '{ type: schema, name: d.s }',
            '{ type: table, name: d.s.u }',
          ],
        }).scenario,
    );
    const usage = usageFrom(`ana,select,table,${table},prod,allowed,1,2026-12-01,,`);
    const { losses, doubts } = finished(
      usedLosses(new Engine(before), new Engine(align(before, later)), usage),
    );
    expect(losses.length + doubts.length).toBe(count);
  },
);

test('so may one by someone who leaves a group that unlisted grants may name', () => {
  const [before, later] = ['ana, ben', 'ben'].map(
    (members) =>
      estate({
        principals: [`{ type: group, name: team, members: [${members}] }`],
        securables: ['{ type: table, name: c.s.u, unknown: [grants] }'],
      }).scenario,
  );
  const usage = usageFrom(
    ...['ana', 'olga'].map((who) => `${who},select,table,c.s.u,prod,allowed,1,2026-12-01,,`),
  );
  const { losses } = finished(usedLosses(new Engine(before), new Engine(align(before, later)), usage));
  expect(losses.map(({ question, isCertain }) => [before.get(question.who).name, isCertain])).toEqual([
    ['ana', false],
  ]);
});

test.each([
  ['grants: {}', 'Nothing breaks.'],
  ['unknown: [grants]', expect.stringContaining('too little is known about guardrail')],
])('a guardrail that is broken anyway, over a table with %s', (keys, expected) => {
  const [before, after] = ['', 'ana: [APPLY TAG]'].map((grants) =>
    withGrant(grants, {
      securables: [`{ type: table, name: c.s.v, ${keys} }`],
      more: 'guardrails: [{ name: g, never: select, object: "schema:c.s" }]',
    }),
  );
  expect(verdict(before, after)).toEqual(expected);
});
