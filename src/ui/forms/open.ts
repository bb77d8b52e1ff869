import type { EntityType, EntriesKey, Id } from '../../model/entity';
import { openDialog } from '../kit/dialogs.svelte';
import { selection } from '../kit/selection.svelte';

export interface Creation {
  /** The container, or anything near it. */
  parent?: Id;
  /** With several, or none, the user chooses first. */
  types?: readonly EntityType[];
}

export function openCreate({ parent = selection.id, types }: Creation = {}): Promise<void> {
  const [type, another] = types ?? [];
  return type && !another
    ? openDialog(() => import('./entity-dialog.svelte'), { target: { type, near: parent } })
    : openDialog(() => import('./type-dialog.svelte'), { parent, types });
}

export const openEdit = (id: Id): Promise<void> =>
  openDialog(() => import('./entity-dialog.svelte'), { target: { id } });

export const openGrant = (on: readonly Id[], key: EntriesKey): Promise<void> =>
  openDialog(() => import('../inspector/grant-dialog.svelte'), { on, key });

export const openDelete = (ids: readonly Id[]): Promise<void> =>
  openDialog(() => import('./delete-dialog.svelte'), { ids });
