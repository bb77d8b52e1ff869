import type { Scenario } from '../../model/scenario';
import { Refusal } from '../../model/refusal';
import { isMap } from '../scenario/data';
import { sizeProblem } from '../scenario/limits';
import { scenarioFromData } from '../scenario/from-data';
import { problemText } from '../scenario/problems';
import { parseJson } from '../scenario/text/json';
import { parseText, withoutMark } from '../scenario/text/parse';
import { UnreadableText } from '../scenario/text/tree';
import { usualFormat, writeScenario } from '../scenario/write';

const BACKUP_VERSION = 1;

export interface Kept {
  /** Its place in the library. */
  readonly id: string;
  readonly scenario: Scenario;
  readonly source?: string;
}

export interface Backup {
  readonly kept: readonly Kept[];
  /** A sentence for each scenario that cannot be read. It does not block the others. */
  readonly failures: readonly string[];
  /** Lesson progress, as the page keeps it. */
  readonly lessons?: string;
}

export const isBackup = (text: string): boolean => /^\s*\{\s*"grantlabBackup"\s*:/.test(text);

/** Each scenario is held as the text of its own file, comments included. */
export function writeBackup(kept: readonly Kept[], lessons?: string): string {
  const scenarios = kept.map(({ id, scenario, source }) => ({
    id,
    name: scenario.account.name,
    file: writeScenario(scenario, { source, format: usualFormat(scenario, source) }),
  }));
  const text = `${JSON.stringify({ grantlabBackup: BACKUP_VERSION, scenarios, lessons }, null, 2)}\n`;
  if (sizeProblem(text.length))
    throw new Refusal('Together these scenarios are too big for one file. Save the largest by itself.');
  return text;
}

function readEntry(entry: unknown, at: number): Kept | string {
  const { id, name, file } = isMap(entry) ? entry : ({} as Record<string, unknown>);
  const label = typeof name === 'string' && name ? `“${name}”` : `Scenario ${at + 1}`;
  if (typeof id !== 'string' || typeof file !== 'string') return `${label}: It lacks its "id" or "file".`;
  try {
    const result = scenarioFromData(parseText(withoutMark(file)).data);
    if (result.ok) return { id, scenario: result.scenario, source: file };
    return `${label}: ${result.problems
      .slice(0, 3)
      .map((problem) => problemText(problem))
      .join(' ')}`;
  } catch (error) {
    if (!(error instanceof UnreadableText)) throw error;
    return `${label}: ${error.message}`;
  }
}

export function readBackup(text: string): Backup {
  const data = isBackup(text) ? parseJson(withoutMark(text))?.data : undefined;
  if (isMap(data) && Number(data.grantlabBackup) > BACKUP_VERSION)
    throw new Refusal('This backup is from a newer Grantlab. Update this one to restore it.');
  if (!isMap(data) || !Array.isArray(data.scenarios))
    throw new Refusal('This backup is damaged or was cut short, so nothing was restored.');
  const entries = data.scenarios.map(readEntry);
  return {
    kept: entries.filter((entry) => typeof entry !== 'string'),
    failures: entries.filter((entry) => typeof entry === 'string'),
    lessons: typeof data.lessons === 'string' ? data.lessons : undefined,
  };
}
