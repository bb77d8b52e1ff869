import { feature, history } from '../client';
import { toast } from '../kit/toasts.svelte';

export const imports = feature<typeof import('../../worker/features/imports')>('imports');

export function toastWithUndo(message: string): void {
  toast(message, { action: { label: 'Undo', run: () => history.undo() } });
}
