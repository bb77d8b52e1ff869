import { openDialog } from '../kit/dialogs.svelte';
import type { Contribution, Subject } from '../shell/contribution';

export const offboard = (subject?: Subject): Promise<void> =>
  openDialog(() => import('./offboarding-dialog.svelte'), { subject });

export default {
  commands: [{ label: 'Offboard a user or service principal…', run: () => offboard() }],
  inspectorActions: (subject) =>
    subject.type === 'user' || subject.type === 'servicePrincipal'
      ? [{ label: 'Offboard…', run: () => offboard(subject) }]
      : [],
} satisfies Contribution;
