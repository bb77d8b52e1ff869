import CheckCheck from '@lucide/svelte/icons/check-check';
import Import from '@lucide/svelte/icons/import';
import type { Contribution } from '../shell/contribution';
import { importFiles, showUnknown } from './import-files';

const contribution: Contribution = {
  headerActions: [{ label: 'Import', icon: Import, run: () => importFiles() }],
  scenarioActions: [
    {
      label: 'What is not known…',
      icon: CheckCheck,
      run: showUnknown,
    },
  ],
  drop: { order: 100, handle: (files) => importFiles(files).then(() => true) },
};

export default contribution;
