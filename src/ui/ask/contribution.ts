import type { Contribution } from '../shell/contribution';

const group = 'Stepping through a decision';

export default {
  keys: [
    { group, shortcut: 'arrowright', label: 'Next step' },
    { group, shortcut: 'arrowleft', label: 'Previous step' },
    { group, shortcut: 'b', label: 'Next blocker' },
    { group, shortcut: 'a', label: 'Show all steps, or one' },
  ],
} satisfies Contribution;
