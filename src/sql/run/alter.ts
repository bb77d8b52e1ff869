import { recordDefinition } from '../../model/definitions';
import type { Entity } from '../../model/entity';
import { isHiveType } from '../../model/hive';
import { hiveLocation } from '../../model/paths';
import { aLabel, storesRows, TYPES } from '../../model/types';
import { capitalised } from '../../model/wording';
import { SqlError } from '../parse/cursor';
import type { Alteration, StatementOf, SqlTarget } from '../parse/syntax';
import type { Context } from './context';
import { addColumns, columnOf, setCall } from './create';
import { dependenciesOf } from './queries';
import { missesBlindly, unsharesBlindly, untagsBlindly } from './removals';

const ONLY_ON_TABLES: readonly Alteration['what'][] = [
  'rowFilter',
  'mask',
  'addColumns',
  'dropColumns',
  'renameColumn',
];

export function runAlter(context: Context, { target, change, ifExists }: StatementOf<'alter'>): void {
  const { host, scenario } = context;
  if (target.kind === 'metastore') throw new SqlError('SQL cannot alter a metastore.');
  if (ifExists && !context.find(context.qualify(target)))
    return missesBlindly(context, context.qualify(target), 'alters');
  const column = 'column' in change ? change.column : undefined;
  context.listHive(context.qualify(target));
  const entity = context.object(target);
  const { id, type } = entity;
  if (isHiveType(type) && change.what !== 'owner' && change.what !== 'rename')
    return alterInHive(context, entity, change);
  if ((column !== undefined || ONLY_ON_TABLES.includes(change.what)) && !storesRows(type))
    throw new SqlError(
      `This is ${aLabel(type)}. A scenario has columns, row filters and masks only on tables and materialized views.`,
      target.name,
    );
  if (ONLY_ON_TABLES.includes(change.what)) context.confirmType(entity);
  const subject = (): Entity => (column === undefined ? entity : columnOf(context, id, column));

  switch (change.what) {
    case 'owner': {
      const to = context.principal(change.to, entity).id;
      host.require('transfer-ownership', id, { to });
      return context.set(id, 'owner', to);
    }
    case 'rename':
      return rename(context, entity, target.kind, change);
    case 'comment':
      host.require('comment', id);
      return context.set(subject().id, 'comment', change.text || undefined);
    case 'tags':
      for (const tag of change.tags.keys()) host.require('tag', id, { tag });
      return retag(context, subject(), change.tags);
    case 'rowFilter':
    case 'mask': {
      const used = change.function && context.exactly('function', change.function.name).id;
      if (used === undefined) host.require('drop-filter', id);
      else host.require(change.what === 'mask' ? 'set-mask' : 'set-filter', id, { function: used });
      return setCall(context, subject().id, change.what, change.function);
    }
    case 'addAsset':
    case 'alterAsset':
    case 'removeAsset':
      return changeShare(context, entity, change);
    case 'query': {
      if (type === 'table' || !TYPES[type].fields.includes('reads'))
        throw new SqlError(`${capitalised(aLabel(type))} has no query.`, target.name);
      const { reads, complete } = dependenciesOf(context, change.body, type);
      host.require('alter', id, { reads });
      context.set(id, 'reads', reads);
      recordDefinition(host.editor, id, change.print, true);
      return context.setKnown(id, 'reads', complete);
    }
  }

  host.require('alter', id);
  switch (change.what) {
    case 'addColumns':
      for (const { mask } of change.columns)
        if (mask) host.require('set-mask', id, { function: context.exactly('function', mask.name).id });
      return addColumns(context, id, change.columns);
    case 'dropColumns':
      for (const dropped of change.columns.flatMap((name) => scenario.child(id, 'column', name) ?? [])) {
        const governed = dropped.tags?.find(([key]) =>
          scenario.child(scenario.account.id, 'governedTag', key),
        );
        if (governed)
          throw new SqlError(
            `Column ${dropped.name} cannot be dropped while it has the governed tag "${governed[0]}".`,
          );
        host.editor.remove(dropped.id);
      }
      return;
    case 'renameColumn':
      return host.editor.rename(subject().id, change.to);
    case 'path':
    case 'managedLocation':
      return context.set(id, change.what, change.path);
    case 'credential':
      return context.set(id, 'credential', context.exactly('storageCredential', change.credential).id);
    case 'other':
      if (!host.importing) host.note('A scenario does not keep this setting.');
  }
}

function alterInHive(context: Context, { id, type }: Entity, change: Alteration): void {
  const { host } = context;
  if (change.what === 'tags' || change.what === 'rowFilter' || change.what === 'mask')
    throw new SqlError('Tags, row filters and column masks exist only in Unity Catalog.');
  host.require('alter', id);
  if (change.what === 'comment' && change.column === undefined)
    context.set(id, 'comment', change.text || undefined);
  else if (change.what === 'path' && type === 'hiveTable') context.set(id, 'path', hiveLocation(change.path));
  else if (change.what === 'query' && type === 'hiveView') {
    const { reads, complete } = dependenciesOf(context, change.body, type);
    context.set(id, 'reads', reads);
    context.setKnown(id, 'reads', complete);
    recordDefinition(host.editor, id, change.print, true);
  } else if (!host.importing) host.note('A scenario does not keep this setting.');
}

function rename(
  context: Context,
  entity: Entity,
  kind: StatementOf<'alter'>['target']['kind'],
  { to }: Alteration & { what: 'rename' },
): void {
  const { host, scenario } = context;
  const mention = context.qualify({ kind, name: to });
  const parent = context.parentOf(mention);
  if (
    entity.type !== 'catalog' &&
    (['catalog', 'hiveCatalog'] as const).some(
      (type) => scenario.enclosing(parent, type) !== scenario.enclosing(entity, type),
    )
  )
    throw new SqlError('A rename cannot move an object to another catalog.', to);
  host.require('rename', entity.id);
  if (parent.id !== entity.parent)
    host.require(entity.type === 'volume' ? 'create-volume' : 'create-table', parent.id);
  const readers = [...scenario.mentions(entity.id)].some((id) => scenario.get(id).reads?.includes(entity.id));
  if (readers)
    host.note(
      'What reads it follows the new name here. On Databricks, code that uses the old name fails until it is changed.',
    );
  host.editor.rename(entity.id, mention.parts.at(-1) ?? '');
  host.editor.move(entity.id, parent.id);
}

function changeShare(
  context: Context,
  share: Entity,
  change: Extract<Alteration, { asset: SqlTarget }>,
): void {
  const { host } = context;
  const written = change.asset.name.parts.join('.').toLowerCase();
  // What is in the share already may go by its alias.
  const aliased = share.sharedAs?.find(
    ({ to, alias }) =>
      change.what !== 'addAsset' && alias?.toLowerCase() === written && share.assets?.includes(to),
  );
  const asset = aliased?.to ?? context.object(change.asset).id;
  if (change.what === 'removeAsset') {
    host.require('remove-from-share', share.id);
    unsharesBlindly(context, share, 'assets', asset);
    host.editor.dropRecords(share.id, 'sharedAs', asset);
    return host.editor.unlink(share.id, 'assets', asset);
  }
  host.require('add-to-share', share.id, { asset });
  const others = share.sharedAs?.filter(({ to }) => to !== asset) ?? [];
  const earlier = change.what === 'alterAsset' ? share.sharedAs?.find(({ to }) => to === asset) : undefined;
  host.editor.link(share.id, 'assets', asset);
  host.editor.set(share.id, 'sharedAs', [...others, { to: asset, ...earlier, ...change.offer }]);
}

function retag(context: Context, entity: Entity, changes: ReadonlyMap<string, string | undefined>): void {
  for (const [name, value] of changes) {
    if (value === undefined) untagsBlindly(context, entity, name);
    context.host.editor.tag(entity.id, name, value);
  }
}
