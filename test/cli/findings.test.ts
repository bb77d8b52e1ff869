import { expect, test } from 'vitest';
import { run as findings } from '../../src/cli/findings';
import { json, piped } from './inputs';

test('findings fails if there is one', async () => {
  expect(await piped(findings, '-')).toMatchObject({
    status: 1,
    out: expect.stringMatching(/Job nightly fails[^]*\n4 findings: 1 high/),
  });
  expect(await piped(findings, '-', 'grantlab: 1')).toMatchObject({ status: 0, out: 'No findings\n' });
});

const withBrokenViews = (count) =>
  JSON.stringify({
    grantlab: 1,
    principals: [{ type: 'user', name: 'ana' }],
    metastores: [
      {
        name: 'main',
        objects: [
          { type: 'catalog', name: 'sales' },
          { type: 'schema', name: 'sales.core' },
          { type: 'table', name: 'sales.core.orders' },
          ...Array.from({ length: count }, (_, n) => ({
            type: 'view',
            name: `sales.core.v${n}`,
            owner: 'ana',
            reads: ['table:sales.core.orders'],
          })),
        ],
      },
    ],
  });

test('a reason names who lacks several things once', async () => {
  expect((await piped(findings, '-', withBrokenViews(1))).out).toContain(
    ': ana lacks USE CATALOG on catalog sales, USE SCHEMA on schema sales.core and SELECT on table sales.core.orders.',
  );
});

test('text stops at 300 findings of a kind and says so, and JSON has them all', async () => {
  const { out } = await piped(findings, '-', withBrokenViews(302));
  expect(out.match(/fails for everyone/g)).toHaveLength(300);
  expect(out).toContain('And 2 more. --format json lists them all.');
  const all = await json(findings, '-', withBrokenViews(302));
  expect(all.findings.filter(({ kind }) => kind === 'broken')).toHaveLength(302);
});
