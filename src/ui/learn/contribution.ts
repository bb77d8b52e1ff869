import { openDialog } from '../kit/dialogs.svelte';
import type { Contribution } from '../shell/contribution';
import PanelSlot from './panel-slot.svelte';

export default {
  panel: PanelSlot,
  scenarioActions: [
    { label: 'Turn into a lesson…', run: () => openDialog(() => import('./make-lesson.svelte')) },
  ],
} satisfies Contribution;
