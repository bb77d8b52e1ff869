import type { ChangedWrite } from '../../analysis/review/changed-write';
import { groupBy } from '../../model/maps';
import { someOf } from '../../model/wording';
import type { CodeWrite } from '../build/code-writes';
import { withoutCell } from '../scripts/cells';

const OPEN = {
  target: 'Grantlab cannot work out where that goes',
  sources: 'Grantlab cannot work out where that comes from',
};

const ONLY_BY_RUNNING = 'only running the code would show it';

const targetOf = ({ target }: CodeWrite): string => target;
const fileOf = ({ at }: CodeWrite): string => withoutCell(at.replace(/:\d+$/, ''));

/** Each print takes in the earlier writes of its script to that target, so only a file's first is told. */
function firstOwn(
  writes: readonly CodeWrite[],
  others: readonly CodeWrite[],
  changed: ReadonlySet<string>,
): CodeWrite[][] {
  const prints = new Set(others.map(({ print }) => print));
  const own = writes.filter(
    ({ print, files }) => !prints.has(print) || files?.some((name) => changed.has(name)),
  );
  return [...groupBy(own, fileOf).values()];
}

interface WriteChanges {
  readonly writes: ChangedWrite[];
  /** Those that may reach any table, or copy any. */
  readonly unseen: string[];
}

/** How two versions of code differ in what they write. `changed` has the last names of the files that differ. */
export function changedWrites(
  before: readonly CodeWrite[],
  after: readonly CodeWrite[],
  changed: ReadonlySet<string>,
): WriteChanges {
  const [old, now] = [groupBy(before, targetOf), groupBy(after, targetOf)];
  const changes: WriteChanges = { writes: [], unseen: [] };
  const tell = (
    { at, target, cause = ONLY_BY_RUNNING }: CodeWrite,
    text: string,
    open?: CodeWrite['open'],
  ): void => {
    if (open) changes.unseen.push(`${at}: ${text}, and ${OPEN[open]}, as ${cause}.`);
    else changes.writes.push({ at, target, text: `${text}.` });
  };
  for (const target of new Set([...now.keys(), ...old.keys()])) {
    const [earlier = [], later = []] = [old.get(target), now.get(target)];
    const known = new Set([target, ...earlier.flatMap(({ sources }) => sources)]);
    const fresh = firstOwn(later, earlier, changed);
    for (const own of fresh) {
      const write = own.find(({ open }) => open) ?? (own[0] as CodeWrite);
      const added = [...new Set(own.flatMap(({ sources }) => sources))].filter((name) => !known.has(name));
      const from = added.length > 0 && !write.open ? someOf(added, String) : '';
      const text =
        earlier.length > 0
          ? `What is written to ${target} may change${from && `, and now draws on ${from}`}`
          : `It now writes to ${target}${from && `, from ${from}`}`;
      tell(write, text, write.open);
    }
    const gone = firstOwn(earlier, later, changed);
    // Otherwise they are what the fresh ones were.
    if (gone.length > fresh.length)
      for (const own of gone) {
        const risky = own.find(({ open, onlyAdds }) => open === 'target' && !onlyAdds);
        const write = risky ?? (own[0] as CodeWrite);
        tell(write, `This write to ${target} is gone${fresh.length > 0 ? ' or changed' : ''}`, risky?.open);
      }
  }
  return changes;
}
