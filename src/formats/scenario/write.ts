import { groupBy } from '../../model/maps';
import type { Scenario } from '../../model/scenario';
import { isMap, same } from './data';
import { scenarioFromData, type OpenedData } from './from-data';
import { PATCH_DEPTHS, Patcher } from './patcher';
import { looksLikeJson, parseText, withoutMark } from './text/parse';
import { Renderer } from './text/render';
import { Splicer } from './text/splicer';
import { UnreadableText, type Format, type ParsedText } from './text/tree';
import { scenarioToData } from './to-data';

export type { Format };

export interface WriteOptions {
  /** Default: that of the source, or else YAML. */
  readonly format?: Format;
  /** The text that the scenario was opened from. In the same format, all of it that still holds is kept. */
  readonly source?: string;
  /** The top-level `lesson`. Default: that of the source. */
  readonly lesson?: unknown;
  /** Called if the source's order and comments cannot be kept, although its format is. */
  readonly onRewritten?: () => void;
}

function reopen(text: string): { parsed: ParsedText; opened: OpenedData } | undefined {
  try {
    const parsed = parseText(text);
    const opened = scenarioFromData(parsed.data, true);
    return opened.ok && !(parsed.format === 'yaml' && parsed.mayRepeatKeys) ? { parsed, opened } : undefined;
  } catch (error) {
    if (error instanceof UnreadableText) return undefined;
    throw error;
  }
}

function unordered(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(unordered).sort().join()}]`;
  if (!isMap(value)) return JSON.stringify(value);
  const pairs = Object.entries(value).map(([key, item]) => JSON.stringify(key) + unordered(item));
  return `{${pairs.sort().join()}}`;
}

/** Equal for two scenarios that say the same, in whatever order. */
export const contentsOf = (scenario: Scenario): string => unordered(scenarioToData(scenario));

/** Items pair off by position or else by name. Only those left over are spelled out and sorted. */
function sameInAnyOrder(ours: readonly unknown[], theirs: readonly unknown[]): boolean {
  if (ours.every((item, at) => same(item, theirs[at], sameInAnyOrder))) return true;
  const nameOf = (item: unknown): unknown => (isMap(item) ? item.name : item);
  const unpaired = groupBy(theirs, nameOf);
  const leftOver = ours.filter((item) => {
    const namesakes = unpaired.get(nameOf(item));
    const paired = namesakes?.length === 1 && same(item, namesakes[0], sameInAnyOrder);
    if (paired) namesakes.pop();
    return !paired;
  });
  return unordered(leftOver) === unordered([...unpaired.values()].flat());
}

/** As comparing `contentsOf`, but quicker. */
export const sayTheSame = (one: Scenario, other: Scenario): boolean =>
  (one.size === other.size && one.all().every((entity) => same(entity, other.find(entity.id)))) ||
  same(scenarioToData(one), scenarioToData(other), sameInAnyOrder);

/** Beyond this many entities, JSON opens so much faster that it is the better default. */
const MOST_FOR_YAML = 50_000;

/** The format to save in where the user has not chosen one. */
export function usualFormat(scenario: Scenario, source?: string): Format {
  if (source) return looksLikeJson(source) ? 'json' : 'yaml';
  return scenario.size > MOST_FOR_YAML ? 'json' : 'yaml';
}

/** A scenario as the text of a file. */
export function writeScenario(scenario: Scenario, options: WriteOptions = {}): string {
  const { source = '' } = options;
  const text = withoutMark(source);
  const original = text ? reopen(text) : undefined;
  const { format = original?.parsed.format ?? 'yaml', lesson = original?.opened.lesson } = options;
  if (original?.parsed.format === format) {
    const tree = original.parsed.tree();
    // An edit can change the meaning of text that it does not touch, such as an alias, so each result is read back.
    for (const depth of PATCH_DEPTHS) {
      const splicer = new Splicer(text, format, tree);
      new Patcher(splicer, original.opened, scenario, depth).patchFile(tree, lesson);
      const patched = splicer.result();
      if (patched === text && depth !== 'thorough') return source;
      const back = reopen(patched);
      if (back && sayTheSame(back.opened.scenario, scenario))
        return source.slice(0, source.length - text.length) + patched;
    }
  }
  if (text && format === usualFormat(scenario, text)) options.onRewritten?.();
  return new Renderer(format).document({ ...scenarioToData(scenario), lesson });
}
