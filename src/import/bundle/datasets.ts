import type { Entity } from '../../model/entity';
import { orRefusal, Refusal } from '../../model/refusal';
import { accessesOfQuery } from '../../sql/parse/stored-query';
import type { Builder } from '../build/builder';
import { nameParts } from '../facts/grants';
import { settingsIn } from './project';
import { referenceIn } from './references';
import type { Bundle, BundleResource } from './resolve';
import { parseSettings, Settings } from './settings';

function definitionOf(
  { settings, written }: BundleResource,
  { code, references }: Bundle,
): Settings | undefined {
  const path = code?.local(settings, 'file_path');
  const file = path === undefined ? undefined : code?.project.folder.file(path);
  if (file) return settingsIn(file);
  references.asks = false;
  const inline = references.resolve(
    written.get('serialized_dashboard') ?? written.get('serialized_space') ?? null,
    written.place,
  );
  return typeof inline === 'string'
    ? parseSettings(written.place.file, inline)
    : inline instanceof Settings
      ? inline
      : undefined;
}

/** The tables that a dashboard's datasets or a Genie space read. The list is whole only if every name is. */
export function readDatasets(
  builder: Builder,
  { id }: Entity,
  resource: BundleResource,
  bundle: Bundle,
): void {
  const definition = orRefusal(() => definitionOf(resource, bundle));
  if (!definition || definition instanceof Refusal) return builder.unknown(id, 'reads');
  const sources = definition.object('data_sources');
  const names = [...(sources?.objects('tables') ?? []), ...(sources?.objects('metric_views') ?? [])].map(
    (table) => nameParts(table.text('identifier') ?? ''),
  );
  // A Genie space may also call functions, which its instructions name.
  let isWhole = definition.has('datasets');
  for (const dataset of definition.objects('datasets')) {
    const within = ['catalog', 'schema'].map(
      (key) => resource.settings.text(`dataset_${key}`) ?? dataset.text(key) ?? '',
    );
    const asset = dataset.text('asset_name');
    const sql = dataset.text('query') ?? dataset.texts('queryLines').join('');
    const { accesses, unread } = accessesOfQuery(sql);
    if (asset !== undefined) names.push(nameParts(asset));
    isWhole &&= !unread && (sql !== '' || asset !== undefined);
    for (const access of accesses) {
      if (access.on !== 'object' || access.target.kind !== 'table')
        isWhole &&= access.on === 'object' && !!access.maybeBuiltIn;
      else
        names.push([
          ...within.slice(0, Math.max(0, 3 - access.target.name.parts.length)),
          ...access.target.name.parts,
        ]);
    }
  }
  for (const parts of names) {
    const table =
      parts.every((part) => part && !referenceIn(part)) &&
      orRefusal(() => builder.securables.mention('table', parts));
    if (table && !(table instanceof Refusal)) builder.editor.link(id, 'reads', table.id);
    else isWhole = false;
  }
  if (isWhole) builder.whole(id, 'reads');
  else builder.unknown(id, 'reads');
}
