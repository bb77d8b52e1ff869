import { oneSidedBodies } from '../../analysis/diff/body-changes';
import { isUnknown, type Entity, type Id } from '../../model/entity';
import { groupBy } from '../../model/maps';
import { described, fullName } from '../../model/names';
import { unlessRefused } from '../../model/refusal';
import type { Scenario } from '../../model/scenario';
import { someOf } from '../../model/wording';
import type { Note } from '../build/report';
import type { UnfollowedCode } from '../build/unfollowed';
import { textIn, type InputFile } from '../files/input-file';
import type { Imported } from '../run-import';
import { withoutCell } from '../scripts/cells';
import { fingerprintOfScript } from '../scripts/fingerprint';
import { withoutExtension } from '../scripts/library';
import { placesOf } from '../summary';
import { CONFIGURATION, VARIABLES } from '../terraform/source/file-names';

export const noteText = (note: Note): string => `${placesOf(note)}: ${note.text}`;
export const skipsOf = ({ notes }: Imported): Note[] => notes.filter(({ kind }) => kind === 'skipped');

/** One version of some code, as it was read. */
export interface Version {
  readonly files: readonly InputFile[];
  readonly read: Imported;
}

const SCRIPT = /\.(?:py|ipynb|sql|scala)$/;
const DATA = /\.(?:ya?ml|json|csv|tsv|toml|ini|cfg|conf|xlsx)$/i;
const lastName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

function changedEntries({ entries: old }: UnfollowedCode, { entries: now }: UnfollowedCode): string[] {
  const changed = [...now].flatMap(([key, entry]) => {
    const earlier = old.get(key);
    const names = [...new Set([...entry.parts.keys(), ...(earlier?.parts.keys() ?? [])])].filter(
      (name) => entry.parts.get(name) !== earlier?.parts.get(name),
    );
    const why = names.length > 0 ? entry.explain(names, earlier) : undefined;
    return why === undefined ? [] : `${entry.at}: ${why}`;
  });
  const gone = [...old].flatMap(([key, { at, ifGone }]) =>
    now.has(key) || ifGone === undefined ? [] : `${at}: ${ifGone}`,
  );
  return [...changed, ...gone];
}

function isSame({ content }: InputFile, other: InputFile): boolean {
  if (typeof content === 'string' || content.length !== other.content.length)
    return content === other.content;
  return content.every((byte, at) => byte === other.content[at]);
}

function isRestyled(one: InputFile, other: InputFile): boolean {
  const print = fingerprintOfScript(one);
  return print !== undefined && print === fingerprintOfScript(other);
}

/** The files that have no equal in the other version, or that are run with other parameters there. */
function changedFiles(own: Version, other: Version): InputFile[] {
  const namesakes = groupBy(other.files, ({ name }) => lastName(name));
  const places = new Set(own.files.map(({ inner }) => inner));
  const inputsOf = ({ read }: Version, { name }: InputFile): string =>
    String(read.unfollowed.inputs.get(name)?.toSorted());
  return own.files.filter((file) => {
    if (own.read.unfollowed.covered.has(file.name)) return false;
    const all = namesakes.get(lastName(file.name)) ?? [];
    const inPlace = all.filter(({ inner }) => inner === file.inner);
    // A script that has only moved is the same. A copy is not, and where settings lie may say what they are for.
    const moved = DATA.test(file.name) ? [] : all.filter(({ inner }) => !places.has(inner));
    return !(inPlace.length > 0 ? inPlace : moved).some(
      (each) =>
        (isSame(file, each) || isRestyled(file, each)) && inputsOf(own, file) === inputsOf(other, each),
    );
  });
}

/** The last names of the files of data or settings that differ. */
export const changedData = (before: Version, after: Version): Set<string> =>
  new Set(
    [...changedFiles(before, after), ...changedFiles(after, before)].flatMap(({ name }) =>
      DATA.test(name) ? lastName(name) : [],
    ),
  );

/** The last names of the changed scripts, of those that may import or run them, and of all that those may. */
function scriptsReached(files: readonly InputFile[], changed: readonly InputFile[]): Set<string> {
  // A package goes by the name of its folder.
  const moduleOf = ({ name }: InputFile): string =>
    lastName(withoutExtension(name).replace(/\/__init__$/, ''));
  const scripts = files
    .filter(({ name }) => SCRIPT.test(name))
    .map((file) => ({ file, name: moduleOf(file), text: unlessRefused(() => textIn(file)) ?? '' }));
  const isChanged = new Set(changed);
  const reached = new Set(scripts.filter(({ file }) => isChanged.has(file)));
  for (const { name } of reached) for (const each of scripts) if (each.text.includes(name)) reached.add(each);
  for (const { text } of reached) for (const each of scripts) if (text.includes(each.name)) reached.add(each);
  return new Set([...reached].map(({ file }) => lastName(file.name)));
}

/** The notes on covered files that only this version has, or has more often. */
function ownNotes(own: Imported, other: Imported): Note[] {
  const [mine = [], theirs = []] = [own, other].map((read) =>
    skipsOf(read).filter(({ file }) => read.unfollowed.covered.has(file)),
  );
  const [here, there] = [mine, theirs].map((notes) => groupBy(notes, ({ text }) => text));
  const count = (notes: readonly Note[] = []): number =>
    notes.reduce((sum, { moreLines }) => sum + 1 + moreLines.length, 0);
  return mine.filter(({ text }) => count(here?.get(text)) > count(there?.get(text)));
}

function changedSkips(before: Version, after: Version): Note[] {
  const [earlier = [], later = []] = [before, after].map(({ read }) =>
    skipsOf(read).filter(
      ({ file }) =>
        !CONFIGURATION.test(file) &&
        !VARIABLES.test(file) &&
        !file.endsWith('.hcl') &&
        !read.unfollowed.explained.has(file) &&
        !read.unfollowed.covered.has(file),
    ),
  );
  // What both versions skip is told once, with its later line.
  const gistOf = ({ file, text }: Note): string => `${lastName(file)} ${text}`;
  const stays = new Set(later.map(gistOf));
  const notes = [...earlier.filter((note) => !stays.has(gistOf(note))), ...later];
  if (notes.length === 0) return [];
  const changed = [...changedFiles(before, after), ...changedFiles(after, before)];
  const settings = [...new Set(changed.flatMap(({ name }) => (DATA.test(name) ? lastName(name) : [])))];
  const names = new Set([
    ...changed.map(({ name }) => lastName(name)),
    ...scriptsReached([...before.files, ...after.files], changed),
  ]);
  const [old, now] = [before, after].map(({ read }) =>
    groupBy([...read.unfollowed.skipInputs], ([file]) => lastName(file)),
  );
  return notes.flatMap((note) => {
    const name = lastName(withoutCell(note.file));
    const [was = [], is = []] = [old, now].map((all) => all?.get(name)?.flatMap(([, runs]) => runs));
    const isAlike =
      is.length > 0 &&
      is.length === was.length &&
      is.every(({ print }, at) => print && print === was[at]?.print);
    if (names.has(name) && !isAlike) return note;
    // Code may read any file of settings, and a job may give any value in one to a widget.
    const takesSettings = is.length === 0 || [...was, ...is].some((each) => each.takesSettings);
    return takesSettings && settings.length > 0
      ? { ...note, text: `${note.text} It may depend on what changed in ${someOf(settings, String)}.` }
      : [];
  });
}

/** The lines of a file that mention a name, each with those nested in it. */
function settingsOf(name: string, files: readonly InputFile[]): string {
  const setting = new RegExp(String.raw`^( *).*\b${name}\b.*(?:\r?\n\1(?: +\S|- ).*)*`, 'gm');
  return files.flatMap((file) => unlessRefused(() => textIn(file))?.match(setting) ?? []).join('\n');
}

/** What fills a script's placeholders is not followed, but a setting of the same name is likely to. */
function changedPlaceholders(before: Version, after: Version): string[] {
  const names = after.read.asked.flatMap(({ label, answer }) =>
    answer === undefined ? (/^Placeholder (\w+)$/.exec(label)?.[1] ?? []) : [],
  );
  if (names.length === 0) return [];
  const [old = [], now = []] = [changedFiles(before, after), changedFiles(after, before)].map((files) =>
    files.filter((file) => DATA.test(file.name) && !file.name.endsWith('/manifest.json')),
  );
  return names.flatMap((name) => {
    const file = [...now, ...old].find((each) => settingsOf(name, [each]) !== '');
    return file && settingsOf(name, old) !== settingsOf(name, now)
      ? `${file.name}: Its setting ${name} differs, and may fill the placeholder of that name in a script.`
      : [];
  });
}

function guessesIfChanged(before: Version, after: Version): string[] {
  const guesses = [before, after].flatMap(({ read }) => [...read.unfollowed.guesses]);
  if (guesses.length === 0) return [];
  const [old = [], now = []] = [before, after].map(({ files }) =>
    files.filter(({ name }) => SCRIPT.test(name) || DATA.test(name)),
  );
  return old.length === now.length && old.every((file, at) => isSame(file, now[at] as InputFile))
    ? []
    : guesses;
}

/** What was not followed in a bundle, dbt project or notebook counts wherever the two versions may differ in it. */
export function unfollowedChanges(before: Version, after: Version): string[] {
  const notes = [
    ...ownNotes(before.read, after.read),
    ...ownNotes(after.read, before.read),
    ...changedSkips(before, after),
  ];
  return [
    ...new Set([
      ...guessesIfChanged(before, after),
      ...changedEntries(before.read.unfollowed, after.read.unfollowed),
      ...notes.map(noteText),
      ...changedPlaceholders(before, after),
    ]),
  ];
}

/** What only the later side takes from lists that are not known in full, where no edit shows it. `ids` lead from it to `before`. */
export function newRemovals(
  first: Imported,
  { scenario, unfollowed }: Imported,
  before: Scenario,
  ids: ReadonlyMap<Id, Id>,
): string[] {
  const earlier = new Set(first.unfollowed.removals.map(({ text }) => text));
  return unfollowed.removals.flatMap(({ id, list, text, isOn, at }) => {
    const [was, is] = [before.find(ids.get(id)), scenario.find(id)];
    const isOpen = is && isUnknown(is, list) && !isOn(is, scenario) && !(was && isOn(was, before));
    return isOpen && !earlier.has(text) ? `${at}: ${text}` : [];
  });
}

/** A body that only one side records counts, if code writes it. */
export const uncomparableBodies = (
  before: Scenario,
  after: Scenario,
  isWritten: (entity: Entity) => boolean = () => true,
): string[] =>
  oneSidedBodies(before, after)
    .filter(isWritten)
    .map(
      (each) => `The body of ${described(after, each)} may change, as the two sides do not record it alike.`,
    );

/** Terraform sets what it makes, and a script what it has dropped. Any other CREATE leaves what is there. */
export const isRewrittenBy =
  ({ addresses, unfollowed }: Imported, scenario: Scenario) =>
  (entity: Entity): boolean =>
    !!entity.managedBy?.some(({ list, address }) => !list && addresses.has(address)) ||
    scenario.lineage(entity).some((each) => unfollowed.moved.has(fullName(scenario, each).toLowerCase()));
