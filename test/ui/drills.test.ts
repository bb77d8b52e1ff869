import { render, screen, waitFor, within } from '@testing-library/svelte';
import user from '@testing-library/user-event';
import { expect, test, vi } from 'vitest';
import firstExample from '../../src/lessons/examples/default';
import { app } from '../../src/ui/client/app.svelte';
import DrillRound from '../../src/ui/learn/drills/drill-round.svelte';
import { roundIn } from '../../src/ui/learn/drills/rounds';
import { address } from '../../src/ui/shell/address.svelte';
import { edit, testSession } from '../worker/support';
import { connectTo } from './support/worker';

vi.mock('../../src/ui/client/connection', () => import('./support/worker'));

test('a class gets one round however each of them types its word', () => {
  expect(roundIn({ seed: ' Blå  Tuesday'.normalize('NFD') })).toEqual(roundIn({ seed: 'blå tuesday' }));
  expect(roundIn({ seed: 'monday' })).not.toEqual(roundIn({ seed: 'tuesday' }));
});

test('an answer is not marked against the question that an edit puts in its place', async () => {
  const session = await testSession(firstExample());
  connectTo(session);
  address.go('learn', { part: 'drills', seed: 'x', round: 'scenario' });
  render(DrillRound, { round: roundIn(address.params) });
  const drill = within(await screen.findByRole('region', { name: 'Drill' }));
  await user.click(drill.getByRole('button', { name: 'I do not know' }));
  await screen.findByText('Here is how.');

  edit(session, 'Delete', (editor) => editor.remove(session.scenario.idsOf('user')[0]));
  app.revision = session.revision;
  await waitFor(() => expect(screen.queryByText('Here is how.')).toBeNull());
  await user.click(screen.getByRole('button', { name: 'I do not know' }));
  await screen.findByText('Here is how.');
});
