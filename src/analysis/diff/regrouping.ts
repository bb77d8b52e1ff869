import { Engine } from '../../engine/engine';
import {
  addBits,
  asBits,
  hasBit,
  lessBits,
  setBit,
  type Bits,
  type Crowd,
} from '../../engine/evaluate/crowd';
import type { Id } from '../../model/entity';
import { addTo } from '../../model/maps';
import { builtInGroup } from '../../model/names';
import { isGroup } from '../../model/types';
import { NO } from '../../rules/requirement';

/** How membership differs between two versions. */
export interface Regrouping {
  /** The groups whose members differ, at any depth. */
  readonly groups: ReadonlySet<Id>;
  /** Everyone who is in other groups than before, with the members of each group that is. */
  readonly moved: Bits;
  /** The groups that are themselves in other groups than before. */
  readonly movedGroups: readonly Id[];
}

/** Those for whom two crowds differ. */
export function differing(was: Crowd, is: Crowd, words: number): Bits {
  const [a, b] = [asBits(was, words), asBits(is, words)];
  const bits = new Int32Array(words);
  for (let at = 0; at < words; at++)
    bits[at] = ((a.sure[at] ?? 0) ^ (b.sure[at] ?? 0)) | ((a.maybe[at] ?? 0) ^ (b.maybe[at] ?? 0));
  return bits;
}

/** Those whose place in a crowd is not known. */
export function doubtfulIn(crowd: Crowd, words: number): Bits {
  const { sure, maybe } = asBits(crowd, words);
  const bits = new Int32Array(words);
  bits.set(lessBits(maybe, sure));
  return bits;
}

/** A principal with all who may be its members, in either version. */
export function addMembers(into: Bits, id: Id, versions: readonly Engine[]): void {
  for (const { scenario, membership } of versions) {
    if (!membership.isGroup(id)) setBit(into, id);
    else if (scenario.find(id)) addBits(into, asBits(membership.crowdOf(id), into.length).maybe);
  }
}

export function regrouping(before: Engine, after: Engine, edited: Iterable<Id>, words: number): Regrouping {
  const [groups, moved] = [new Set<Id>(), new Int32Array(words)];
  const versions = [before, after];
  if (before.membership === after.membership) return { groups, moved, movedGroups: [] };
  const suspects = new Set<Id>();
  const holding = new Map<Id, Id[]>();
  for (const { scenario, membership } of versions) {
    for (const [group] of membership.lists())
      for (const inner of membership.groupsIn(group)) addTo(holding, inner, group);
    for (const id of edited) {
      const entity = scenario.find(id);
      if (entity && isGroup(entity)) suspects.add(id);
      const workspace =
        entity?.type === 'localGroup' || entity?.type === 'app'
          ? entity.parent
          : entity?.type === 'workspace'
            ? id
            : undefined;
      if (workspace !== undefined)
        for (const name of ['users', 'admins'] as const)
          suspects.add(builtInGroup(scenario, workspace, name).id);
    }
  }
  for (const id of suspects) {
    for (const outer of holding.get(id) ?? []) suspects.add(outer);
    const [was, is] = versions.map(({ scenario, membership }) =>
      scenario.find(id) ? membership.crowdOf(id) : NO,
    );
    const bits = differing(was as Crowd, is as Crowd, words);
    if (!bits.some(Boolean)) continue;
    groups.add(id);
    addBits(moved, bits);
  }
  // A group's own place can decide whether its entries count for its members.
  const movedGroups = versions
    .flatMap(({ membership }) => [...membership.lists()].map(([id]) => id))
    .filter((id) => hasBit(moved, id));
  for (const id of movedGroups) addMembers(moved, id, versions);
  return { groups, moved, movedGroups };
}
