import type { Entity } from '../../model/entity';
import { orRefusal, Refusal, unlessRefused } from '../../model/refusal';
import { accessesOfQuery } from '../../sql/parse/stored-query';
import type { Builder } from '../build/builder';
import { placeText } from '../build/report';
import { nameParts } from '../facts/grants';
import type { Json } from '../json/object';
import { canonical } from '../terraform/unfollowed';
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

/** Keeps what a definition says beyond the tables that are known. */
function noteUnread(
  { report }: Builder,
  { address, written }: BundleResource,
  bundle: Bundle,
  unread: Json[],
): void {
  report.unfollowed.entries.set(`${bundle.name} ${address} definition`, {
    at: placeText(written.place),
    parts: new Map([['definition', canonical(unread)]]),
    explain: (_, earlier) =>
      earlier && `${address} changes a query or function whose effect on access is not followed.`,
  });
}

/** What decides a definition that cannot be read. */
const sourceOf = ({ written }: BundleResource): Json[] =>
  ['file_path', 'serialized_dashboard', 'serialized_space', 'dataset_catalog', 'dataset_schema'].map(
    (key) => written.get(key) ?? null,
  );

/** An alert's query is not followed, and may be in a file. */
export function noteAlertFile(builder: Builder, resource: BundleResource, bundle: Bundle): void {
  const definition = unlessRefused(() => definitionOf(resource, bundle));
  const query = definition && ['query_lines', 'query_text'].map((key) => definition.get(key) ?? null);
  noteUnread(builder, resource, bundle, query ?? sourceOf(resource));
}

/** The tables that a dashboard's datasets or a Genie space read. The list is whole only if every name is. */
export function readDatasets(
  builder: Builder,
  { id }: Entity,
  resource: BundleResource,
  bundle: Bundle,
): void {
  const definition = unlessRefused(() => definitionOf(resource, bundle));
  if (!definition) {
    noteUnread(builder, resource, bundle, sourceOf(resource));
    return builder.unknown(id, 'reads');
  }
  const sources = definition.object('data_sources');
  const names = [...(sources?.objects('tables') ?? []), ...(sources?.objects('metric_views') ?? [])].map(
    (table) => nameParts(table.text('identifier') ?? ''),
  );
  // A Genie space may also call functions, which its instructions name.
  const functions = definition.object('instructions')?.objects('sql_functions') ?? [];
  const open: Json[] = functions.map((each) => each.get('identifier') ?? null);
  for (const dataset of definition.objects('datasets')) {
    const within = ['catalog', 'schema'].map(
      (key) => resource.settings.text(`dataset_${key}`) ?? dataset.text(key) ?? '',
    );
    const asset = dataset.text('asset_name');
    const sql = dataset.text('query') ?? dataset.texts('queryLines').join('');
    const { accesses, unread } = accessesOfQuery(sql);
    if (asset !== undefined) names.push(nameParts(asset));
    let isWhole = !unread && (sql !== '' || asset !== undefined);
    for (const access of accesses) {
      if (access.on !== 'object' || access.target.kind !== 'table')
        isWhole &&= access.on === 'object' && !!access.maybeBuiltIn;
      else
        names.push([
          ...within.slice(0, Math.max(0, 3 - access.target.name.parts.length)),
          ...access.target.name.parts,
        ]);
    }
    if (!isWhole) open.push([...within, sql]);
  }
  for (const parts of names) {
    const table =
      parts.every((part) => part && !referenceIn(part)) &&
      orRefusal(() => builder.securables.mention('table', parts));
    if (table && !(table instanceof Refusal)) builder.editor.link(id, 'reads', table.id);
    else open.push([...parts]);
  }
  noteUnread(builder, resource, bundle, open);
  if (definition.has('datasets') && open.length === 0) builder.whole(id, 'reads');
  else builder.unknown(id, 'reads');
}
