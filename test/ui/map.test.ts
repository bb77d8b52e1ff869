import { render, screen, waitFor } from '@testing-library/svelte';
import user from '@testing-library/user-event';
import { expect, test, vi } from 'vitest';
import firstExample from '../../src/lessons/examples/default';
import { app } from '../../src/ui/client/app.svelte';
import { callWorker } from '../../src/ui/client/connection';
import '../../src/ui/kit/menu-items.svelte';
import { toasts } from '../../src/ui/kit/toasts.svelte';
import MapPane from '../../src/ui/map/map-pane.svelte';
import { testSession } from '../worker/support';
import * as worker from './support/worker';

vi.mock('../../src/ui/client/connection');

test('a map that an edit has outdated is dimmed, and is not saved as a picture', async () => {
  worker.connectTo(await testSession(firstExample()));
  vi.mocked(callWorker).mockImplementation(worker.callWorker);
  const { container } = render(MapPane);
  await waitFor(() => expect(container.querySelector('[aria-busy=false]')).not.toBeNull());
  expect(container.querySelector('.outdated')).toBeNull();

  vi.mocked(callWorker).mockReturnValue(new Promise(() => {}));
  app.revision++;
  await waitFor(() => expect(container.querySelector('.outdated')).not.toBeNull());
  await user.click(screen.getByRole('button', { name: 'Save picture' }));
  await user.click(await screen.findByRole('menuitem', { name: 'Save as SVG', hidden: true }));
  await waitFor(() => expect(toasts.list.at(-1)?.message).toMatch(/not fully drawn/));
});
