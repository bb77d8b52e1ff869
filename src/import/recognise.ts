import { decodeText } from '../formats/decode';
import { sizeProblem } from '../formats/scenario/limits';
import { problemText } from '../formats/scenario/problems';
import { readScenario } from '../formats/scenario/read';
import { dayOf } from '../model/as-of';
import { Refusal } from '../model/refusal';
import { OWN_EXPORT } from '../sql/parse/script';
import { isBundlePlan } from './bundle/is-bundle';
import { readBundlePlan, readValidated } from './bundle/read-output';
import { claimCode } from './code-readers';
import { isManifest, readManifest } from './dbt/read-manifest';
import { holderOf, isZip, textIn, type InputFile } from './files/input-file';
import { unpacked } from './files/zip';
import { readApiJson } from './json/api';
import { JsonObject } from './json/object';
import { JsonError, parseDocuments, type JsonDocument } from './json/parse';
import { isJupyter, jupyterCells, notebookLanguage, sourceCells } from './scripts/cells';
import { GOVERNING, MAY_WRITE } from './scripts/governing';
import { readScript } from './scripts/read-script';
import { isSnapshotText, isUnfinishedRun } from './snapshot/format';
import { parseAsWritten } from './snapshot/parse';
import { isSnapshot, readSnapshot } from './snapshot/read-snapshot';
import { Source } from './source';
import { jsonRows } from './tables/json-rows';
import { delimiterOf, readDelimited, readRows } from './tables/read-table';
import { readTerraform } from './terraform/read-terraform';
import { isTerraform } from './terraform/resources';
import { usageInText } from './usage/table';

const ADVICE = {
  terraformJson:
    'Terraform source in JSON must be in a file whose name ends in .tf.json. Of a plan or state, import the output of `terraform show -json`.',
  bundle:
    'This is a part of a bundle, and no databricks.yml among the files includes it. Import the folder of the bundle.',
  zip: 'This archive or workbook is damaged, or it is a saved Terraform plan. For a plan, import the output of `terraform show -json`.',
  patch:
    'This is a patch, which holds only the lines that changed. Give both versions of the code, as two folders or zips.',
  unfinished:
    'This is an unfinished run of grantlab collect. Run the same command again to get its snapshot.',
  columns:
    'The header lacks a column that is needed. Grants need grantee, privilege_type and every part of the name, such as table_catalog, table_schema and table_name. Export with SELECT *.',
  other:
    'This is not a format that Grantlab reads: a scenario or snapshot, an information_schema export with its header, SHOW GRANTS output, a table of members or usage, SQL, a notebook, Terraform, a bundle, a dbt manifest, or the CLI’s output with -o json.',
};

export const isUnrecognised = (why: string): boolean => why === ADVICE.other || why === ADVICE.columns;

export const SCENARIO = /^(?:\{\s*)?["']?grantlab["']?\s*:/m;
const BUNDLE = /^(?:bundle|resources|targets):[ \t]*(?:#.*)?$/m;
const PYTHON = /\bsql ?\(\s*[a-z]{0,2}["']|\bspark\.sql ?\(|^(?:import|from) [\w.]+(?: import|$)/m;
/** Comments and function bodies, where SQL may speak of Python. */
const ASIDES_OF_SQL = /--.*|\$\$[^]*?(?:\$\$|$)/g;
const SQL_START = /^[ \t]*(?:GRANT|REVOKE|SELECT|SHOW|USE|EXECUTE[ \t]+IMMEDIATE|--)\s/im;
const MAY_RUN_SQL = /\b(?:IMMEDIATE|BEGIN)\s/i;
const PATCH = /^--- .*\n\+\+\+ .*\n@@ -\d/m;
const JSON_START = /^\s*(?:\{\s*["}]|\[\s*[{[\]"])/;
/** A title, or the command as a CI log echoes it. */
const JSON_PREAMBLE = /^(?:.*\n){1,5}?(?=\{\s*"|\[\s*\{)/;
const PARTIAL_HEADER = /^(?:.*\n){0,10}.*\b(?:grantee|privilege.type|action.?type|table.name)\b/i;

const isPython = (text: string): boolean => PYTHON.test(text.replace(ASIDES_OF_SQL, ''));
const isCode = (text: string): boolean =>
  GOVERNING.test(text) || isPython(text) || /^ *SELECT *(?:--.*)?$/im.test(text);

/** What a file is, by its content alone. A workbook gives a source for each sheet. */
export async function recognise({ name, content, problem: unread }: InputFile): Promise<Source[]> {
  const source = new Source(name);
  try {
    const problem = unread ?? sizeProblem(content.length);
    if (problem) throw new Refusal(problem);
    if (typeof content === 'string') readText(source, content.replace(/^\uFEFF/, ''));
    else if (isZip(content)) return await readArchive(name, content);
    else readText(source, decodeText(content));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    source.skip(undefined, error.message);
  }
  return [source];
}

async function readArchive(name: string, bytes: Uint8Array): Promise<Source[]> {
  const { readSheets } = await import('./tables/workbook');
  return readSheets(name, bytes).catch(() => Promise.reject(new Refusal(ADVICE.zip)));
}

/** Without what terminals, chats and word processors add. Lines keep their numbers. */
const tidied = (text: string): string =>
  text
    .replace(/\r\n?/g, '\n')
    .replace(/\p{Cc}\[[\d;]*m|^```\w*$/gmu, '')
    .replaceAll('\u00A0', ' ')
    .normalize();

function readText(source: Source, raw: string): void {
  if (isSnapshotText(raw)) {
    const snapshot = parseAsWritten(raw);
    return snapshot ? readSnapshot(source, snapshot) : readJson(source, raw);
  }
  if (isUnfinishedRun(raw)) throw new Refusal(ADVICE.unfinished);
  if (source.takeUsage(usageInText(raw))) return;
  const isOwn = OWN_EXPORT.test(raw);
  const text = isOwn ? raw : tidied(raw);
  const language = notebookLanguage(text);
  const script = (format: string, main: string, code = text): void => {
    source.formats.add(format);
    readScript(source, sourceCells(code, main));
  };
  if (text.trim() === '') throw new Refusal('The file is empty.');
  if (language) return script('notebook', language);
  if (isOwn) return script('SQL', 'sql');
  if (/\.py$/i.test(source.file)) return script('Python', 'python');
  if (/\.scala$/i.test(source.file)) return script('Scala', 'scala');
  if (PATCH.test(text) && !SCRIPT.test(source.file)) throw new Refusal(ADVICE.patch);
  if (JSON_START.test(text)) return readJson(source, text);
  if (SCENARIO.test(text)) return readBase(source, text);
  const preamble = JSON_PREAMBLE.exec(text)?.[0];
  if (preamble && !isCode(preamble))
    return readJson(source, preamble.replace(/.+/g, '') + text.slice(preamble.length));
  if (BUNDLE.test(text)) throw new Refusal(ADVICE.bundle);
  const code = withoutTables(source, text);
  if (code === undefined) return;
  const isNamedSql = /\.sql$/i.test(source.file);
  if (isPython(code) && !isNamedSql) return script('Python', 'python', code);
  if (
    GOVERNING.test(code) ||
    SQL_START.test(code) ||
    (isNamedSql && (MAY_WRITE.test(code) || MAY_RUN_SQL.test(code)))
  )
    return script('SQL', 'sql', code);
  throw new Refusal(PARTIAL_HEADER.test(text) ? ADVICE.columns : ADVICE.other);
}

/** Reads the tables in a text. Gives what is left to read as a script, with its lines in their places. */
function withoutTables(source: Source, text: string): string | undefined {
  const only = (test: (line: string, at: number) => boolean): string =>
    text
      .split('\n')
      .map((line, at) => (test(line, at + 1) ? line : ''))
      .join('\n');
  const table = delimiterOf(text);
  const above = table ? text.split('\n', table.line - 1).join('\n') : text;
  if (table && !isCode(above)) return void readDelimited(source, text, table.delimiter);
  // A script may select the very columns that make a header.
  if (table && /(?:\bSELECT|\bDISTINCT|[,(])$/i.test(above.trimEnd().slice(-20))) return text;
  // Output is pasted below the code that gave it.
  const isRow = (line: string, at: number): boolean =>
    table ? at >= table.line && line.includes(table.delimiter) : /^[ \t]*\|/.test(line);
  const rows = table || /^[ \t]*\|/m.test(text) ? only(isRow) : '';
  const pasted = table ?? delimiterOf(rows);
  if (!pasted) return text;
  readDelimited(source, rows, pasted.delimiter);
  const rest = only((line, at) => !isRow(line, at));
  return /\b(?:GRANT|REVOKE|DENY|CREATE|ALTER|DROP)\s/.test(rest) || GOVERNING.test(rest) ? rest : undefined;
}

function readBase(source: Source, text: string): void {
  const result = readScenario(text);
  source.formats.add('Grantlab scenario');
  if (result.ok) [source.scenario, source.text] = [result.scenario, text];
  else
    for (const problem of result.problems)
      source.skip(problem.line, problemText({ ...problem, line: undefined, column: undefined }));
  source.isBrokenBase = !result.ok;
}

function readJson(source: Source, text: string): void {
  const replies: JsonDocument[] = [];
  let isDamaged = false;
  try {
    for (const document of parseDocuments(text)) {
      const object = document.value instanceof JsonObject ? document.value : undefined;
      if (object?.has('grantlab')) return readBase(source, text);
      if (object && isSnapshot(object)) readSnapshot(source, object);
      else if (object && isJupyter(object)) {
        source.formats.add('notebook');
        readScript(source, jupyterCells(object));
      } else if (object && isBundlePlan(object)) readBundlePlan(source, object);
      else if (object && isTerraform(object)) readTerraform(source, object);
      else if (object?.has('bundle')) readValidated(source, object);
      else if (object && isManifest(object)) readManifest(source, object);
      else if (object?.hasAny('resource', 'terraform') || object?.has('@level'))
        source.skip(document.line, ADVICE.terraformJson);
      else replies.push(document);
    }
  } catch (error) {
    if (!(error instanceof JsonError)) throw error;
    source.skip(error.line, error.message);
    isDamaged = true;
  }
  const rows = jsonRows(replies);
  if (rows) readRows(source, rows, isDamaged);
  else readApiJson(source, replies);
}

/** Files of these kinds are exports, so one in a folder that cannot be read is a failure. */
const EXPORT = /\.(?:csv|tsv|xlsx|jsonl?|ndjson|tfstate|zip)$/i;

const DOCUMENT = /\.(?:md|rst|adoc|html?)$/i;
const ABOUT_A_REPOSITORY =
  /(?:^|\/)(?:README|LICEN[CS]E|COPYING|NOTICE|CHANGELOG)(?:\.(?:md|rst|adoc|txt))?$/i;
const SCRIPT = /\.(?:sql|py|ipynb|scala)$/i;

const OTHER_LANGUAGE =
  /\.(?:log|xml|tmdl|ya?ml|toml|ini|cfg|[jt]sx?|mjs|go|java|cs|rb|rs|sh|bash|ps1|j2|jinja2?)$/i;

/** Read as SQL, a file of another language gives errors, and statements that may never run. */
function passOverScripts(source: Source, file: InputFile): void {
  if (!source.formats.has('SQL') && !source.formats.has('Python')) return;
  source.dropScripts();
  if (/\b(?:GRANT|REVOKE|DENY)\s[^;]{0,500}?\bON\s/.test(textIn(file)))
    source.skip(
      undefined,
      'It holds statements that change access, but is not SQL or Python, so it is not read.',
    );
}

/** Sources in the order of the files. Zips are unpacked, and readers of code take their files first. */
export async function recogniseAll(given: readonly InputFile[], room?: number): Promise<Source[]> {
  const files = await unpacked(given, room);
  const claims = await claimCode(files);
  const hasCode = claims.size > 0 || files.some(({ name, isFound }) => isFound && SCRIPT.test(name));
  const sources: Source[] = [];
  for (const file of files) {
    const claimed = claims.get(file);
    if (!claimed && file.isHidden) continue;
    // Beside code, a document's tables describe it, and list nothing that is there.
    const isProse =
      file.isFound && (ABOUT_A_REPOSITORY.test(file.name) || (hasCode && DOCUMENT.test(file.name)));
    for (const source of claimed ?? (isProse ? [new Source(file.name)] : await recognise(file))) {
      // The statements in a document are examples.
      if (file.isFound && DOCUMENT.test(file.name)) source.dropScripts();
      else if (!claimed && file.isFound && OTHER_LANGUAGE.test(file.name)) passOverScripts(source, file);
      if (!claimed) source.holder = holderOf(file);
      source.writtenOn = file.modified ? dayOf(file.modified) : undefined;
      source.isOptional = !claimed && !!file.isFound && (claims.size > 0 || !EXPORT.test(file.name));
      if (source.isOptional && source.formats.size === 0 && file.problem === undefined)
        source.steps.length = 0;
      sources.push(source);
    }
  }
  return sources;
}
