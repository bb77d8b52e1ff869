import type { Contribution } from '../shell/contribution';

const keys = Object.entries({
  arrowdown: 'Next row',
  arrowup: 'Previous row',
  arrowright: 'Open',
  arrowleft: 'Close, or go to the parent',
  enter: 'Inspect',
  space: 'Add to the selection',
  'shift+arrowdown': 'Select a range',
  n: 'New object inside',
  F2: 'Rename, move or edit',
  delete: 'Delete',
}).map(([shortcut, label]) => ({ group: 'In the tree', shortcut, label }));

export default { keys } satisfies Contribution;
