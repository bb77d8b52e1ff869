import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { expect, test } from './support';

const ROOT = path.join(import.meta.dirname, '../..');
const BIN = path.join(ROOT, 'dist-cli/grantlab.js');

const grantlab = (...args: string[]) =>
  spawnSync(process.execPath, [BIN, ...args], { cwd: ROOT, encoding: 'utf8' });

test('the built command runs its subcommands, and explains a mistake', () => {
  expect(grantlab('--version').stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
  expect(grantlab('--help').stdout).toContain('grantlab check FILE');
  expect(grantlab('check', 'test/cases/catalog/usage.yaml')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(' passed, 0 failed'),
  });
  for (const command of ['import', 'diff'])
    expect(grantlab(command, '--help')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining(`grantlab ${command}`),
    });
  expect(grantlab('chek')).toMatchObject({ status: 2, stderr: expect.stringContaining('no command "chek"') });
});

test('the built command serves the app from any folder', async ({ page }, info) => {
  const server = spawn(process.execPath, [BIN, '--port', '0'], { cwd: info.outputPath() });
  try {
    const [printed] = await once(server.stdout, 'data');
    await page.goto(/http:\/\/127\.0\.0\.1:\d+\//.exec(String(printed))![0]);
    await expect(page.locator('html')).toHaveAttribute('data-save', 'saved');
  } finally {
    server.kill();
  }
});
