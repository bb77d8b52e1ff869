import { openDialog } from '../kit/dialogs.svelte';

export const pasteError = (): Promise<void> => openDialog(() => import('./paste-error-dialog.svelte'));
export const exportSql = (): Promise<void> => openDialog(() => import('./export-dialog.svelte'));
