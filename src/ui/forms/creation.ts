import type { EntityType } from '../../model/entity';
import { livesInFolders, TYPES } from '../../model/types';
import { CREATABLE } from '../../worker/browse/creatable';
import type { Action } from '../kit/action';
import { openCreate } from './open';

export const creationActions = (): Action[] =>
  CREATABLE.map((type) => ({ label: `New ${TYPES[type].label}…`, run: () => openCreate({ types: [type] }) }));

export function headingOf(type: EntityType): string {
  const { family, parents } = TYPES[type];
  if (parents.includes('account')) return 'Account';
  if (livesInFolders(type)) return 'In a folder';
  if (family === 'workspaceObject' || parents.includes('workspace') || parents.includes('job'))
    return 'In a workspace';
  return parents.includes('metastore') ? 'In a metastore' : 'In a catalog';
}
