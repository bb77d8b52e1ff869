import { openDialog } from '../kit/dialogs.svelte';

/** Opens the import dialog, with these files in it. */
export const importFiles = (files: readonly File[] = [], merge = false): Promise<void> =>
  openDialog(() => import('./import-dialog.svelte'), { files, merge });
