import type { Entity, FieldKey, Id, ListKey, Ref } from '../model/entity';
import type { Among, Remedy, RemedyKind } from './requirement';

export const bySetting = <K extends FieldKey>(
  kind: RemedyKind,
  id: Id,
  key: K,
  value: Entity[K] | undefined,
): Remedy => ({
  kind,
  apply: (editor) => editor.set(id, key, value),
});

export const byListing = (kind: RemedyKind, id: Id, key: ListKey, ref: Ref): Remedy => ({
  kind,
  apply: (editor) => editor.link(id, key, ref),
});

/** For the places that a workspace-local group cannot fill. */
const forAccountPrincipals =
  (remedy: (subject: Entity, to: Entity) => Remedy): Among['remedies'] =>
  (subject, _, to) =>
    to.type === 'localGroup' ? [] : [remedy(subject, to)];

/** Adds the principal to a list of the subject's, such as its admins. */
export const joining = (kind: RemedyKind, key: ListKey): Among['remedies'] =>
  forAccountPrincipals((subject, to) => byListing(kind, subject.id, key, to.id));

/** Gives the principal a place that only one can fill. */
export const becoming = (kind: RemedyKind, key: 'owner' | 'admin' | 'dedicatedTo'): Among['remedies'] =>
  forAccountPrincipals((subject, to) => bySetting(kind, subject.id, key, to.id));
