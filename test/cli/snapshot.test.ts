import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { run as ask } from '../../src/cli/ask';
import { run as check } from '../../src/cli/check';
import { run as diff } from '../../src/cli/diff';
import { run as findings } from '../../src/cli/findings';
import { run as report } from '../../src/cli/report';
import { run as whatCan } from '../../src/cli/what-can';
import { run as whoCan } from '../../src/cli/who-can';
import { accountOf } from '../collect/support';
import { inputFolder, piped } from './inputs';
import { runCommand } from './support';

const { file, guardrails } = inputFolder();

test('on a snapshot, answers are dated, and a change to code is gated on what it breaks', async () => {
  const { out: snapshot, collect } = await accountOf();
  const { text } = await collect();
  for (const [run, args] of [
    [ask, '- bob@x.io select table:people.pay.salaries --workspace prod'],
    [whoCan, '- read'],
    [whatCan, '- loader'],
    [findings, '-'],
    [check, '-'],
    [report, '-'],
  ] as const)
    expect((await piped(run, args, text)).out).toMatch(/As of \d+ \w+ \d{4}/);

  const code = (name: string, principal: string, privilege: string, more = '') =>
    dirname(
      file(
        `${name}/main.tf`,
        `\nresource "databricks_grant" "g" {\n table = "people.pay.salaries"\n principal = "${principal}"\n privileges = ["${privilege}"]\n}\n${more}`,
      ),
    );
  const main = code('main', 'hr', 'SELECT');
  const rule = guardrails('hr.yaml', 'who: hr, always: select, object: "table:people.pay.salaries"');
  const gate = (branch: string, ...more: string[]) =>
    runCommand(diff, [main, branch, '--estate', snapshot, '--fail-on', 'breakage', ...more]);

  const losing = code('losing', 'hr', 'APPLY_TAG');
  expect(await gate(losing)).toMatchObject({
    status: 0,
    out: expect.stringMatching(/^lost [^]*\nNothing breaks\.\n$/m),
  });
  expect((await gate(losing, '--fail-on', 'any')).status).toBe(1);
  expect((await gate(losing, '--workspace', 'prod')).status).toBe(0);
  for (const option of ['--workspace', '--metastore'])
    expect(await gate(losing, option, 'prdo')).toMatchObject({
      status: 1,
      out: expect.stringContaining('The estate has no'),
    });
  expect((await gate(losing, '--guardrails', rule, '--who', 'loader', '--csv')).status).toBe(1);
  const comment = await gate(losing, '--guardrails', rule, '--format', 'markdown');
  expect(comment.status).toBe(1);
  expect(comment.out).toMatch(
    /^\*\*✗ 1 thing breaks\.\*\* .*Losses: read[^]*Cause: Revoke SELECT on table `people.pay.salaries` from hr \(`main.tf:2`\)[^]*\| Lose read \|[^]*As of/,
  );
  const blind = await runCommand(diff, [main, losing, '--format', 'markdown']);
  expect(blind.out).toMatch(/^\*\*\? Nothing is known to break/);
  const remote = code('remote', 'hr', 'SELECT', 'module "m" { source = "acme/grants/databricks" }');
  expect(await gate(remote)).toMatchObject({
    status: 1,
    out: expect.stringContaining('1 change cannot be followed'),
  });
  const slip = await gate(main, '--guardrails', guardrails('typo.yaml', 'who: hrr, never: read'));
  expect(slip).toMatchObject({
    status: 0,
    out: expect.stringContaining('fails with or without this change'),
  });
});
