import { render, screen } from '@testing-library/svelte';
import user from '@testing-library/user-event';
import { expect, test, vi } from 'vitest';
import firstExample from '../../src/lessons/examples/default';
import ChecksPanel from '../../src/ui/checks/checks-panel.svelte';
import FindingsPanel from '../../src/ui/findings/findings-panel.svelte';
import { testSession } from '../worker/support';
import { connectTo } from './support/worker';

vi.mock('../../src/ui/client/connection', () => import('./support/worker'));

test('a few checks come without a filter', async () => {
  connectTo(await testSession(firstExample()));
  render(ChecksPanel);
  await screen.findByText('4 passed, 0 failed');
  expect(screen.queryByRole('searchbox')).toBeNull();
});

test('with no findings, the kinds that were looked for are shown on request', async () => {
  connectTo(await testSession(firstExample()));
  render(FindingsPanel);
  const kind = await screen.findByText('Broken views and jobs');
  expect(kind).not.toBeVisible();
  await user.click(screen.getByText('What was looked for'));
  expect(kind).toBeVisible();
});
