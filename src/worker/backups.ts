import { sayTheSame } from '../formats/scenario/write';
import { readBackup, writeBackup, type Kept } from '../formats/share/backup';
import { replay, setEdit } from '../model/edits';
import { ACCOUNT } from '../model/entity';
import type { Scenario } from '../model/scenario';
import { asNewScenario, UNTITLED } from './copies';
import type { Library, LibraryEntry } from './library';
import type { Session } from './session';

export interface Restored {
  readonly kind: 'restored';
  readonly added: number;
  readonly alreadyHere: number;
  readonly failures: readonly string[];
  readonly lessons?: string;
}

const remarked = ({ account }: Scenario, remark: string): string => `${account.name || UNTITLED} (${remark})`;

const identifiedAs = (scenario: Scenario, name: string, scenarioId: string | undefined): Scenario =>
  replay(scenario, [setEdit(ACCOUNT, 'name', name), setEdit(ACCOUNT, 'scenarioId', scenarioId)]);

/** A draft goes in as a scenario of its own, since a file cannot hold its changes one by one. */
export async function backUp(
  { library }: Session,
  lessons?: string,
): Promise<{ file: Blob; count: number; drafts: number; leftOut: string[] }> {
  const [kept, drafts, leftOut]: [Kept[], Kept[], string[]] = [[], [], []];
  for (const { id, name } of await library.list()) {
    const { scenario, source, drafted } = (await library.load(id).catch(() => undefined)) ?? {};
    if (scenario) kept.push({ id, scenario, source });
    else leftOut.push(name);
    const draftId = `draft-of-${id}`;
    if (drafted)
      drafts.push({
        id: draftId,
        scenario: identifiedAs(drafted, remarked(drafted, 'draft'), draftId),
        source,
      });
  }
  const file = new Blob([writeBackup([...kept, ...drafts], lessons)]);
  return { file, count: kept.length, drafts: drafts.length, leftOut };
}

/** Whether one of these says the same, under its own name and id. */
async function hasEqual(
  library: Library,
  entries: readonly LibraryEntry[],
  scenario: Scenario,
): Promise<boolean> {
  for (const { id } of entries) {
    const ours = (await library.load(id).catch(() => undefined))?.scenario;
    if (ours && sayTheSame(ours, identifiedAs(scenario, ours.account.name, ours.account.scenarioId)))
      return true;
  }
  return false;
}

/** Adds what is missing and overwrites nothing: a scenario that has changed since comes back as a copy, once. */
export async function restore({ library }: Session, text: string): Promise<Restored> {
  const { kept, failures, lessons } = readBackup(text);
  const [here, removed] = [await library.list(), await library.listRemoved()];
  const taken = new Set([...here, ...removed].map(({ id }) => id));
  let added = 0;
  for (const { id, scenario, source } of kept) {
    const { scenarioId, name } = scenario.account;
    const copyName = remarked(scenario, 'from backup');
    const twins = here.filter((each) => each.id === id || (scenarioId && each.fileId === scenarioId));
    const namesakes = here.filter((each) => each.name === copyName || (taken.has(id) && each.name === name));
    if (await hasEqual(library, [...new Set([...twins, ...namesakes])], scenario)) continue;
    const restored = twins.length > 0 ? asNewScenario(scenario, copyName) : scenario;
    const slot = twins.length > 0 || taken.has(id) ? undefined : id;
    taken.add(await library.add(restored, { source, open: false, id: slot }));
    added++;
  }
  return { kind: 'restored', added, alreadyHere: kept.length - added, failures, lessons };
}
