import { expect, test } from 'vitest';
import { cutLines } from '../../src/analysis/usage/trim/cuts';
import { trim } from '../../src/analysis/usage/trim/trim';
import { finished } from '../../src/model/work';
import { estate } from '../analysis/advice-support';
import { usageFrom } from './support';

/** Someone else's records, by which tables, warehouses and files all count as logged. */
const USAGE = usageFrom(
  ...['select,table,c.s.t', 'run,warehouse,other', 'read-files,path,s3://other/a'].map(
    (deed) => `walt,${deed},prod,allowed,1,2026-12-01,,`,
  ),
);

function trimmed({ securables = [], objects = [], more = '' }) {
  const engine = estate({
    securables: [
      '{ type: storageCredential, name: role }',
      '{ type: externalLocation, name: other, path: "s3://other", credential: role }',
      ...securables,
    ],
    objects: ['{ type: warehouse, name: other }', ...objects],
    more,
  });
  const { cuts, notes, leftAlone } = finished(trim(engine, USAGE));
  return [...cutLines(engine.scenario, cuts).map(({ text }) => text), ...notes, ...leftAlone].join('\n');
}

const SELECT = 'SELECT on table c.s.t for etl';
const CAN_USE = 'CAN USE on SQL warehouse bi for etl';
const GATE = 'USE SCHEMA on schema d.s for ben';
const WAREHOUSE = '{ type: warehouse, name: bi, acl: { etl: CAN USE } }';
const NOTEBOOK = '{ type: notebook, name: /n, reads: [], acl: { etl: CAN RUN } }';
const behindGate = (catalog: string, schema: string) => ({
  securables: [
    `{ type: catalog, name: d, grants: { ben: [USE CATALOG] }, ${catalog} }`,
    `{ type: schema, name: d.s, grants: { ben: [USE SCHEMA] }, ${schema} }`,
  ],
});

// Each grant is cut as the estate is written, and stays with the other words in place of the first.
test.each([
  [
    'what an agent declares',
    SELECT,
    { objects: ['{ type: servingEndpoint, name: agent, creator: etl, reads: [], resources: [] }'] },
    ['resources: []', 'unknown: [resources]'],
  ],
  [
    'what an app calls',
    SELECT,
    { objects: ['{ type: app, name: a, runAs: etl, reads: [], calls: [] }'] },
    ['calls: []', 'unknown: [calls]'],
  ],
  [
    'what a Genie space reads that an app asks',
    SELECT,
    {
      objects: [
        '{ type: genieSpace, name: /g, reads: [] }',
        '{ type: app, name: a, runAs: etl, reads: [], calls: ["genieSpace:/g"] }',
      ],
    },
    ['/g, reads: []', '/g, unknown: [reads]'],
  ],
  [
    'what a notebook reads that a check runs',
    SELECT,
    {
      objects: [NOTEBOOK],
      more: 'expect: [{ who: etl, action: run-end-to-end, object: "notebook:/n", result: allow }]',
    },
    ['reads: []', 'unknown: [reads]'],
  ],
  [
    'whether a table streams',
    SELECT,
    { securables: ['{ type: table, name: c.s.u, owner: etl, streaming: false }'] },
    ['streaming: false', 'unknown: [streaming]'],
  ],
  [
    'the warehouse of an app',
    CAN_USE,
    {
      objects: [WAREHOUSE, '{ type: app, name: a, runAs: etl, reads: ["table:c.s.t"], warehouse: other }'],
    },
    ['warehouse: other', 'unknown: [warehouse]'],
  ],
  [
    'the compute of a task',
    CAN_USE,
    {
      objects: [
        WAREHOUSE,
        NOTEBOOK,
        '{ type: job, name: j, runAs: etl, tasks: [{ run: "notebook:/n", via: serverless }] }',
      ],
    },
    ['via: serverless', 'unknown: [via]'],
  ],
  [
    'the path of a location',
    'READ FILES on external location lake for etl',
    {
      securables: [
        '{ type: externalLocation, name: lake, credential: role, grants: { etl: [READ FILES] }, path: s3://far }',
      ],
      objects: ['{ type: job, name: j, runAs: etl, reads: ["path:s3://lake/in"] }'],
    },
    ['path: s3://far', 'unknown: [path]'],
  ],
  [
    'who may call a procedure',
    'SELECT on view c.s.v for etl',
    {
      securables: [
        '{ type: view, name: c.s.v, unknown: [owner], reads: ["table:c.s.t"], grants: { etl: [SELECT] } }',
        '{ type: procedure, name: c.s.p, owner: olga, reads: ["view:c.s.v"], grants: {} }',
      ],
    },
    ['grants: {}', 'unknown: [grants]'],
  ],
  ['the owner of a schema', GATE, behindGate('', 'owner: olga'), ['owner: olga', 'unknown: [owner]']],
  ['the grants on a catalog', GATE, behindGate('owner: olga', ''), ['owner: olga', 'unknown: [grants]']],
])('a trim allows for not knowing %s', (_, cut, additions, [certain, doubtful]) => {
  const text = JSON.stringify(additions);
  const isCut = (version: string) => trimmed(JSON.parse(version)).includes(cut);
  expect([isCut(text), isCut(text.replace(certain, doubtful))]).toEqual([true, false]);
});

test.each([
  ['job j', { objects: ['{ type: job, name: j, unknown: [runAs, tasks] }'] }],
  ['procedure c.s.p', { securables: ['{ type: procedure, name: c.s.p, owner: olga, unknown: [writes] }'] }],
  ['table c.s.u', { securables: ['{ type: table, name: c.s.u, unknown: [type] }'] }],
])('a trim says that it cannot allow for %s', (name, additions) => {
  expect(trimmed(additions)).toContain(`Too little is known about ${name}`);
  expect(trimmed(additions)).toContain(SELECT);
});
