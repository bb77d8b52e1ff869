import type { Contribution } from '../shell/contribution';
import FirstStepsPanel from './first-steps-panel.svelte';
import { currentActions, libraryActions } from './menu-items';

export default {
  commands: [...libraryActions, ...currentActions],
  panel: FirstStepsPanel,
} satisfies Contribution;
