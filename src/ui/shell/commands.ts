import Keyboard from '@lucide/svelte/icons/keyboard';
import PanelLeft from '@lucide/svelte/icons/panel-left';
import Redo from '@lucide/svelte/icons/redo-2';
import Search from '@lucide/svelte/icons/search';
import Undo from '@lucide/svelte/icons/undo-2';
import { app, history } from '../client';
import { available, type UserAction } from '../kit/action';
import { dialogs, openDialog } from '../kit/dialogs.svelte';
import { isTyping, matchesShortcut } from '../kit/keys';
import { selection } from '../kit/selection.svelte';
import { attempt, toast } from '../kit/toasts.svelte';
import { address } from './address.svelte';
import { contributed } from './contributions';
import { layout } from './layout.svelte';
import { Preference } from './preference.svelte';
import { themeActions } from './theme';
import { views } from './views';

async function travel(direction: 'undo' | 'redo'): Promise<void> {
  const done = await history[direction]();
  if (done) toast(done);
}

export const undo: UserAction = {
  label: 'Undo',
  icon: Undo,
  shortcut: 'mod+z',
  when: () => Boolean(app.undoLabel),
  run: () => travel('undo'),
};

export const redo: UserAction = {
  label: 'Redo',
  icon: Redo,
  shortcut: 'mod+shift+z',
  when: () => Boolean(app.redoLabel),
  run: () => travel('redo'),
};

export const openPalette: UserAction = {
  label: 'Find a command or an object',
  icon: Search,
  shortcut: 'mod+k',
  run: () => openDialog(() => import('./palette.svelte')),
};

export const showShortcuts: UserAction = {
  label: 'Keyboard shortcuts',
  icon: Keyboard,
  shortcut: '?',
  run: () => openDialog(() => import('./shortcut-sheet.svelte')),
};

export const toggleTree: UserAction = {
  label: 'Show or hide the tree',
  icon: PanelLeft,
  shortcut: '[',
  run: () => layout.toggleTree(),
};

export function allCommands(): UserAction[] {
  return [
    openPalette,
    ...views.map(({ name, label }, index) => ({
      label: `Go to ${label}`,
      shortcut: String(index + 1),
      run: () => (location.hash = address.lastHref(name)),
    })),
    ...contributed('commands').flat(),
    ...contributed('headerActions').flat(),
    ...contributed('scenarioActions').flat(),
    undo,
    redo,
    { label: 'Search the tree', icon: Search, shortcut: '/', run: () => layout.searchTree() },
    toggleTree,
    {
      label: 'Close the inspector',
      shortcut: ']',
      when: () => layout.inspectorOpen,
      run: () => selection.select(),
    },
    ...themeActions(),
    showShortcuts,
  ];
}

/** Speech input can press single keys by accident. */
export const singleKeys = new Preference('single-keys');

export function runShortcut(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.isComposing || dialogs.busy) return;
  const command = available(allCommands()).find(
    ({ shortcut }) => shortcut && matchesShortcut(event, shortcut),
  );
  if (!command) return;
  const isSingleKey = !command.shortcut?.startsWith('mod+');
  if (isSingleKey && singleKeys.value === 'off') return;
  // A text field keeps its letters, and its own undo.
  if ((isSingleKey || command === undo || command === redo) && isTyping(event)) return;
  event.preventDefault();
  void attempt(command.run);
}
