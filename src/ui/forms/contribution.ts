import { selection } from '../kit/selection.svelte';
import type { Contribution } from '../shell/contribution';
import { openCreate, openDelete, openEdit } from './open';

export default {
  commands: [
    { label: 'New principal or object…', shortcut: 'n', run: () => openCreate() },
    {
      label: 'Edit, rename or move the selection…',
      shortcut: 'e',
      when: () => selection.ids.length === 1,
      run: () => openEdit(selection.id!),
    },
    {
      label: 'Delete the selection…',
      when: () => selection.ids.length > 0,
      run: () => openDelete(selection.ids),
    },
  ],
} satisfies Contribution;
