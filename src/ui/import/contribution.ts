import CheckCheck from '@lucide/svelte/icons/check-check';
import Import from '@lucide/svelte/icons/import';
import { openDialog } from '../kit/dialogs.svelte';
import type { Contribution } from '../shell/contribution';
import { importFiles } from './import-files';

const contribution: Contribution = {
  headerActions: [{ label: 'Import', icon: Import, run: () => importFiles() }],
  scenarioActions: [
    {
      label: 'What is not known…',
      icon: CheckCheck,
      run: () => openDialog(() => import('./unknown-dialog.svelte')),
    },
  ],
  drop: { order: 100, handle: (files) => importFiles(files).then(() => true) },
};

export default contribution;
