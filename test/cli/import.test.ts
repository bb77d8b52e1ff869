import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { run } from '../../src/cli/import';

const folder = mkdtempSync(join(tmpdir(), 'grantlab-'));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.restoreAllMocks());

async function importing(text: string, ...options: string[]) {
  const printed = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const)
    vi.spyOn(process[stream], 'write').mockImplementation((chunk) =>
      Boolean((printed[stream] += String(chunk))),
    );
  writeFileSync(join(folder, 'input'), text);
  return { status: await run([join(folder, 'input'), ...options]), ...printed };
}

const SCRIPT = 'CREATE TABLE t (a INT); GRANT SELECT ON t TO `${team}`';

test('reports each default with the option that changes it', async () => {
  const { status, stdout, stderr } = await importing(SCRIPT);
  expect(status).toBe(0);
  expect(stdout).toContain('main.default.t');
  for (const option of ['--metastore', '--catalog', '--schema', '--run-by', '--set team=VALUE'])
    expect(stderr).toContain(option);
});

test('options replace the defaults', async () => {
  const options =
    '--metastore west --catalog f --schema o --run-by a@x.io --set team=deck --set taem=x --complete';
  const { stdout, stderr } = await importing(SCRIPT, ...options.split(' '));
  expect(stdout).toMatch(/f\.o\.t[^]*owner: "?a@x\.io[^]*deck: \[SELECT\]/);
  expect(stdout).not.toContain('unknown');
  expect(stderr).not.toContain('Defaults taken');
  expect(stderr).toContain('--set taem=VALUE matches nothing');
});

test('a nameless reply is read only with --about', async () => {
  const reply = '{"privilege_assignments":[{"principal":"deck","privileges":["BROWSE"]}]}';
  await expect(importing(reply)).rejects.toThrow('Nothing could be read');
  expect((await importing(reply, '--about', 'input=catalog:f')).stdout).toContain('deck: [BROWSE]');
});

test('what an earlier import left unknown is counted, and listed again only on request', async () => {
  const estate = join(folder, 'estate.yaml');
  const first = await importing('GRANT SELECT ON TABLE f.o.t TO deck');
  writeFileSync(estate, first.stdout);
  const again = (...options: string[]) =>
    importing('GRANT APPLY TAG ON TABLE f.o.t TO deck', estate, ...options);
  expect(first.stderr).toMatch(/Still unknown[^]*f\.o\.t/);
  expect((await again()).stderr).toMatch(/Still unknown.*\n.*facts in all\. --unknown lists them\./);
  expect((await again('--unknown')).stderr).toMatch(/Still unknown[^]*f\.o\.t/);
});
