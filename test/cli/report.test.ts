import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run as report } from '../../src/cli/report';
import { FAILING_JOB } from '../support/failing-job';
import { inputFolder, piped } from './inputs';

const { file, top } = inputFolder();

test('a report is named for what it holds', async () => {
  const earlier = file('may.yaml', FAILING_JOB.replace('members: [ana]', 'members: [ben]'));
  await piped(report, `- --action read --object catalog:sales --since ${earlier} --out ${top}/reports/`);
  const [name] = readdirSync(join(top, 'reports'));
  expect(name).toMatch(/^the-nightly-job_who-can-read-in-catalog-sales_[\d-]{10}\.html$/);
  expect(readFileSync(join(top, 'reports', name), 'utf8')).toMatch(
    /Changed since may\.yaml[^]*Joined: ana\. Left: ben/,
  );
});

test('as text, a large group’s members stand once, and a grant says whom it surely serves', async () => {
  const names = Array.from({ length: 30 }, (_, n) => `person${n + 10}`);
  const estate = JSON.stringify({
    grantlab: 1,
    principals: [
      ...names.map((name) => ({ type: 'user', name })),
      { type: 'group', name: 'staff', members: names },
    ],
    metastores: [
      {
        name: 'main',
        objects: [
          { type: 'catalog', name: 'a', grants: { staff: ['BROWSE'] } },
          { type: 'catalog', name: 'b', grants: { staff: ['BROWSE'] } },
          { type: 'catalog', name: 'c' },
          { type: 'schema', name: 'c.s', grants: { staff: ['SELECT'] } },
        ],
      },
    ],
  });
  const { out } = await piped(report, '- --format text --who staff', estate);
  expect(out.match(/To: person10, .*person29 and 10 more/g)).toHaveLength(2);
  expect(out.match(/person39/g)).toHaveLength(1);
  expect(out).toMatch(/SELECT on schema c\.s\n.*\n *To: no member for certain/);
});
