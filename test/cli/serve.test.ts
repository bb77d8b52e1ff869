import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { parsePort, serve } from '../../src/cli/serve';

test('serves a folder on loopback only, and says when the port is taken', async () => {
  const server = await serve('public', 0);
  onTestFinished(() => void server.close());
  const { address, port } = server.address() as AddressInfo;
  expect(address).toBe('127.0.0.1');

  const icon = await fetch(`http://${address}:${port}/icon.svg`);
  expect([icon.status, icon.headers.get('content-type')]).toEqual([200, 'image/svg+xml']);
  expect((await fetch(`http://${address}:${port}/..%2fpackage.json`)).status).toBe(404);
  await expect(serve('public', port)).rejects.toThrow(`Port ${port} is in use`);
});

test.each(['', 'eighty', '-1', '80.5', '65536'])('refuses the port "%s"', (text) => {
  expect(() => parsePort(text)).toThrow('--port must be a whole number');
});
