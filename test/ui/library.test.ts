import { render, screen, waitFor } from '@testing-library/svelte';
import user from '@testing-library/user-event';
import { expect, test, vi } from 'vitest';
import LibraryDialog from '../../src/ui/scenarios/library-dialog.svelte';
import { lessonFormOf, scriptOf } from '../../src/ui/scenarios/typed-texts';
import { testSession } from '../worker/support';
import { connectTo } from './support/worker';

vi.mock('../../src/ui/client/connection', () => import('./support/worker'));

test('erasing a scenario for good erases what was typed beside it, and nothing of the others', async () => {
  const session = await testSession();
  const [gone, kept] = [session.id, await session.library.create('Kept')];
  scriptOf(gone).set('secret script');
  lessonFormOf(gone).set('secret story');
  scriptOf(kept).set('SHOW CATALOGS');
  await session.library.remove(gone);
  connectTo(session);

  render(LibraryDialog, { tab: 'deleted', onclose: vi.fn() });
  await user.click(await screen.findByRole('button', { name: 'Erase them now…' }));
  await user.click(screen.getByRole('button', { name: 'Yes, erase them for good' }));
  await waitFor(() => expect(Object.values(localStorage).join()).not.toContain('secret'));
  expect(scriptOf(kept).value).toBe('SHOW CATALOGS');
});
