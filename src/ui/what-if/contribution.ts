import { app, drafts } from '../client';
import { address } from '../shell/address.svelte';
import type { Contribution } from '../shell/contribution';
import DraftBanner from './draft-banner.svelte';

export default {
  banner: DraftBanner,
  scenarioActions: [
    { label: 'Start a what-if draft', when: () => !app.draft, run: () => drafts.start() },
    { label: 'Compare with another scenario…', run: () => address.go('what-if', { tab: 'compare' }) },
  ],
} satisfies Contribution;
