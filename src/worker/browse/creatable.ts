import type { EntityType } from '../../model/entity';
import { capitalised } from '../../model/spelling';
import { childTypesOf, ENTITY_TYPES, livesInFolders, TYPES } from '../../model/types';

/** Checks are pinned from a question; the other two are never made. */
export const CREATABLE = ENTITY_TYPES.filter((type) => !['account', 'path', 'check'].includes(type));

/** A workspace also takes what lives in folders, into its root. */
export function creatableIn(parent: EntityType): EntityType[] {
  const children = childTypesOf(parent);
  return CREATABLE.filter(
    (type) => children.includes(type) || (parent === 'workspace' && livesInFolders(type)),
  );
}

export function plural(type: EntityType): string {
  const label = capitalised(TYPES[type].label);
  return type === 'externalMetadata' ? label : `${label.replace(/y$/, 'ie')}s`;
}
