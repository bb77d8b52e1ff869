import type { Entity } from '../../model/entity';
import { addTo } from '../../model/maps';
import { fullName } from '../../model/names';
import { OWN_EXPORT } from '../../sql/parse/script';
import type { Statement } from '../../sql/parse/syntax';
import type { Builder } from '../build/builder';
import { atHost } from '../build/workspace-host';
import { isWholeText } from '../python/values';
import type { Source } from '../source';
import { withoutCell, type NotebookCell } from './cells';
import { DataUse } from './data-use';
import { DataWrites } from './data-writes';
import { effectsOf } from './effects';
import { EmbeddedSql } from './embedded-sql';
import { SqlImporter } from './import-sql';
import { libraryOf, withoutExtension } from './library';
import { defaultsIn, PlaceholderFiller } from './placeholders';
import { doubtsOf } from './script-doubts';
import { skipInputsOf } from './skip-inputs';
import { fieldsNamedIn } from './unread-changes';

const ONLY_IN_HIVE =
  /^[ \t]*DENY\s+[\w`, ]+\sON\s|\bON\s+(?:ANY FILE|ANONYMOUS FUNCTION)\b|\b(?:CREATE.NAMED.FUNCTION|MODIFY.CLASSPATH)\b/im;
const ONLY_IN_CATALOG = /\bUSE[ _](?:CATALOG|SCHEMA)\s*(?:,|ON\b)|\bCREATE CATALOG\b/i;

/** The notebooks of the scenario that a file is. A new one needs a workspace, which no notebook names. */
function copiesOf(builder: Builder, { file, holder }: Source, use: DataUse, isNotebook: boolean): Entity[] {
  const { scenario, workspaces, report } = builder;
  const deployed = libraryOf(builder).deployments.get(file);
  if (deployed) return deployed.map(({ id }) => scenario.get(id));
  if (!isNotebook) return [];
  // Two versions of a folder lie in different places, and must give it one name.
  const path = `/${withoutExtension(holder ? file.slice(holder.length) : file.replace(/^[^/]*\//, ''))}`;
  const listed = builder.base.ofType('notebook').filter(({ name }) => path.endsWith(`/${name}`));
  const [only, other] = listed.filter((each) => fullName(builder.base, each).endsWith(path));
  if (only && !other && scenario.find(only.id)) return [only];
  if (use.isEmpty) return [];
  if (workspaces.names().length > 0 || report.answer('workspace'))
    return [workspaces.object('notebook', path.slice(1))];
  builder.guess(`It uses ${use.names().join(', ')}. Name a workspace to keep it as a notebook that does so.`);
  return [];
}

/** Runs the cells of one script or notebook in order. Markdown is passed over, example grants and all. */
export function readScript(source: Source, cells: readonly NotebookCell[]): void {
  const script = { file: source.file, cells };
  const code = cells
    .filter(({ language }) => ['sql', 'python', 'scala'].includes(language))
    .map(({ text }) => text)
    .join('\n');
  const defaults = defaultsIn(code);
  const isLegacy = ONLY_IN_HIVE.test(code) && !ONLY_IN_CATALOG.test(code);
  const isNotebook = source.formats.has('notebook');
  source.isCode ||= !source.formats.has('SQL');

  function* run(builder: Builder): Generator<void, number> {
    const library = libraryOf(builder);
    if (library.isIncluded(script)) return 1;
    const doubts = doubtsOf(builder);
    const use: DataUse = new DataUse(() => importer.context);
    let writes: DataWrites;
    const observe = (statement: Statement, sql: string): void => {
      use.statement(statement);
      writes.statement(statement, sql);
    };
    const importer: SqlImporter = new SqlImporter(builder, observe, isLegacy);
    const runs = new Map(
      library.deployments
        .get(script.file)
        ?.map((each) => [JSON.stringify([[...each.parameters], each.namespace]), each]),
    );
    let read = 0;
    for (const deployment of runs.size > 0 ? runs.values() : [undefined]) {
      const { parameters, namespace } = deployment ?? {};
      const values = new Map(
        [...new Map([...defaults, ...(parameters ?? [])])].filter(([, value]) => isWholeText(value)),
      );
      const followed = effectsOf(builder, script, parameters);
      const skipping = new Set<string>();
      writes = new DataWrites(builder, importer.context.namespace, followed, values);
      const filler = new PlaceholderFiller(builder, values);
      const embedded = new EmbeddedSql(builder, importer, use, writes, filler);
      Object.assign(importer.context.namespace, { catalog: undefined, schema: undefined }, namespace);
      for (const effect of followed.effects) {
        builder.at = effect.place;
        const skips = builder.skips.length;
        if (
          effect.is === 'sql' &&
          effect.isCell &&
          effect.doubt === undefined &&
          !effect.text.includes('\uE000')
        ) {
          const sql = OWN_EXPORT.test(code) ? effect.text : filler.filled(effect.text);
          read += yield* importer.run(sql, effect.place);
        } else if (effect.is === 'sql') yield* embedded.run(effect);
        else if (effect.is === 'unread') builder.skip(effect.why);
        else if (effect.is !== 'call') writes.effect(effect);
        if (effect.is === 'frame' && effect.does === 'view')
          importer.addFrameView(effect.name, writes.printOfView(effect.name));
        if (effect.is === 'table' || effect.is === 'path') use.effect(effect);
        if (effect.is === 'call' || builder.skips.length > skips) use.isWhole = false;
        if (builder.skips.length > skips) skipping.add(withoutCell(effect.place.file));
        if (effect.is === 'unread') importer.doubt(['grants']);
      }
      for (const file of skipping) addTo(builder.report.unfollowed.skipInputs, file, skipInputsOf(followed));
      for (const effect of importer.runsOwnText ? followed.effects : [])
        if (effect.is === 'sql') importer.doubt(fieldsNamedIn(effect.text));
      writes.finish();
      read += embedded.read;
    }
    builder.at = { file: source.file };
    doubts.mark(importer);
    const copies = copiesOf(builder, source, use, isNotebook);
    if (copies.length > 0) use.state(builder, copies);
    else if (read === 0 && !source.isOptional)
      builder.warn('No statement here was read as creating an object or changing access.');
    return read || copies.length;
  }
  source.once('names', undefined, (builder) => libraryOf(builder).add(script));
  source.steps.push({
    phase: 'scripts',
    size: code.split(';').length,
    run: (builder) => atHost(builder, libraryOf(builder).hostOf(source.file), run(builder)),
  });
}
