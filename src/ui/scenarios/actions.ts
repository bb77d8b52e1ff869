import { LESSON_SLOT } from '../../lessons/lesson';
import type { LibraryEntry } from '../../worker/library';
import { app, scenarios } from '../client';
import { openDialog } from '../kit/dialogs.svelte';
import { toast } from '../kit/toasts.svelte';
import { address } from '../shell/address.svelte';

/** The Learn view lists the sandboxes of lessons, which would bury the user's own here. */
export const ownScenarios = async (): Promise<LibraryEntry[]> =>
  (await scenarios.list()).filter(({ id }) => !id.startsWith(LESSON_SLOT));

/** Runs something that opens another scenario. The question in the address belongs to the one that is left. */
export async function switching(open: Promise<unknown>): Promise<void> {
  const left = app.scenarioId;
  await open;
  if (app.scenarioId !== left) address.go(address.view);
}

export const createScenario = (): Promise<void> =>
  openDialog(() => import('./name-dialog.svelte'), {
    title: 'New scenario',
    verb: 'Create',
    name: '',
    onname: (name) => scenarios.create(name).then(() => address.go('ask')),
  });

export const renameScenario = (id: string, name: string): Promise<void> =>
  openDialog(() => import('./name-dialog.svelte'), {
    title: 'Rename scenario',
    verb: 'Rename',
    name,
    onname: (next) => scenarios.rename(id, next),
  });

export async function removeScenario(id: string, name: string): Promise<void> {
  const wasOpen = id === app.scenarioId;
  await switching(scenarios.remove(id));
  async function restore(): Promise<void> {
    await scenarios.restore(id);
    if (wasOpen) await switching(scenarios.open(id));
  }
  toast(`Deleted “${name}”. It can be restored for 30 days.`, { action: { label: 'Undo', run: restore } });
}

export const openLibrary = (tab: 'mine' | 'examples'): Promise<void> =>
  openDialog(() => import('./library-dialog.svelte'), { tab });
