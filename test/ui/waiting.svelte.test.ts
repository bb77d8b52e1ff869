import { render, screen } from '@testing-library/svelte';
import user from '@testing-library/user-event';
import { expect, onTestFinished, test, vi } from 'vitest';
import { app } from '../../src/ui/client/app.svelte';
import { callWorker } from '../../src/ui/client/connection';
import { Query } from '../../src/ui/client/query.svelte';
import CallOuts from '../../src/ui/what-if/call-outs.svelte';
import ExportChange from '../../src/ui/what-if/export-change.svelte';
import Waiting from '../../src/ui/what-if/waiting.svelte';

vi.mock('../../src/ui/client/connection');

test('long work can be cancelled, says so, and runs again on request', async () => {
  const cancel = vi.fn();
  const ask = vi.fn(() => Object.assign(new Promise(() => {}), { cancel }));
  let query;
  app.ready = true;
  onTestFinished($effect.root(() => void (query = new Query(ask))));
  render(Waiting, { query, label: 'Comparing access…' });

  await user.click(await screen.findByRole('button', { name: 'Cancel' }));
  expect(cancel).toHaveBeenCalledOnce();
  await user.click(screen.getByRole('button', { name: 'Run it again' }));
  expect(ask).toHaveBeenCalledTimes(2);
  expect(screen.queryByText(/Stopped before/)).toBeNull();
});

test.each([
  [undefined, false],
  ['an earlier answer', true],
])('slow work after %s dims what follows: %s', (value, dims) => {
  const { container } = render(Waiting, { query: { isSlow: true, value }, label: 'Looking…' });
  expect(container.querySelector('.waiting').classList.contains('dims')).toBe(dims);
});

test('good news about the last version is dimmed while the next is worked out, and nothing beside it', async () => {
  vi.mocked(callWorker)
    .mockResolvedValueOnce({ items: [{ kind: 'mended', text: 'It holds again.' }] })
    .mockReturnValue(new Promise(() => {}));
  app.ready = true;
  const { container } = render(CallOuts, { pair: { before: 'base', after: 'current' } });
  const beside = container.appendChild(document.createElement('p'));
  const news = await screen.findByRole('region', { name: 'Guardrails that improve' });
  app.revision++;
  await screen.findByRole('button', { name: 'Cancel' });
  expect([news, beside].map((each) => each.matches('.dims ~ *'))).toEqual([true, false]);
});

test('an outdated script cannot be copied', async () => {
  vi.mocked(callWorker)
    .mockResolvedValueOnce([])
    .mockReturnValue(new Promise(() => {}));
  app.ready = true;
  render(ExportChange, { pair: { before: 'base', after: 'current' } });
  await user.click(screen.getByText(/^Export as/));
  const scripts = (await screen.findByText(/needs no script/)).parentElement;
  expect(scripts.inert).toBe(false);
  app.revision++;
  await screen.findByRole('button', { name: 'Cancel' });
  expect(scripts.inert).toBe(true);
});
