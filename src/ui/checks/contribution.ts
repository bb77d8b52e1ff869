import type { Contribution } from '../shell/contribution';
import FailingCount from './failing-count.svelte';

export default { badges: { checks: FailingCount } } satisfies Contribution;
