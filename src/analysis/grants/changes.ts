import { cached, newMap } from '../../model/maps';
import { abridged } from '../../model/wording';
import type { Grant } from './ledger';
import type { GrantRow, GrantWording } from './wording';

/** Sorted. */
type SortedNames = readonly string[];

const MOST_NAMED = 10;
const NOBODY: SortedNames = [];

/** Long lists are mostly equal, so this makes no set. */
function lacking(some: SortedNames, others: SortedNames): string[] {
  let at = 0;
  return some.filter((each) => {
    while (at < others.length && (others[at] as string) < each) at++;
    return others[at] !== each;
  });
}

const labelled = (label: string, names: SortedNames): string[] =>
  names.length > 0 ? [`${label} ${abridged(names, MOST_NAMED)}`] : [];

/** Who joins or leaves the holder, and for whom else a grant starts or stops working. */
function peopleChanges(was: GrantRow, is: GrantRow): string[] {
  const [had = NOBODY, has = NOBODY] = [was.members, is.members];
  const [joined, left] = [lacking(has, had), lacking(had, has)];
  return [
    ...labelled('Joined:', joined),
    ...labelled('Left:', left),
    ...labelled('Now works for', lacking(lacking(is.users, was.users), joined)),
    ...labelled('No longer works for', lacking(lacking(was.users, is.users), left)),
  ];
}

/** Words how grants differ from those of an aligned earlier version. */
export class GrantChanges {
  /** By the lists of those for whom it worked and works. Thousands of a group's grants have the same two. */
  private readonly ofPeople = new Map<SortedNames, Map<SortedNames, string[]>>();

  constructor(
    private readonly before: GrantWording,
    private readonly after: GrantWording,
  ) {}

  /** Empty where nothing has changed. */
  between(was: Grant, is: Grant, row: GrantRow): string {
    const { before, after } = this;
    const wasRow = before.row(was);
    const [had, has] = [[...was.rights].sort(), [...is.rights].sort()];
    const byUsers = cached(this.ofPeople, wasRow.users, newMap<SortedNames, string[]>);
    const reach =
      row.reaches === wasRow.reaches
        ? 'Reaches other objects'
        : `Before, it gave ${wasRow.reaches || 'nothing'}`;
    return [
      ...labelled('Added', lacking(has, had)),
      ...labelled('Removed', lacking(had, has)),
      ...cached(byUsers, row.users, () => peopleChanges(wasRow, row)),
      ...(after.extents.isSame(is, before.extents, was) ? [] : [reach]),
      ...(row.tagged === wasRow.tagged ? [] : [`Tagged data was ${wasRow.tagged || 'none'}`]),
      ...(row.owner === wasRow.owner ? [] : [`The owner was ${wasRow.owner || 'nobody'}`]),
    ].join('. ');
  }
}
