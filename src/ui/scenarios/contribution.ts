import type { Contribution } from '../shell/contribution';
import { currentActions, libraryActions } from './menu-items';

export default { commands: [...libraryActions, ...currentActions] } satisfies Contribution;
