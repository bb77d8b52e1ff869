import { childAt, UnreadableText, type TextNode } from '../../formats/scenario/text/tree';
import { parseYaml, UNMERGED } from '../../formats/scenario/text/yaml';
import { Refusal } from '../../model/refusal';
import type { FilePlace } from '../build/report';
import { JsonObject, type Json } from '../json/object';

/** A map of a bundle's configuration, which knows where each of its keys was written. */
export class Settings extends JsonObject {
  readonly places = new Map<string, FilePlace>();

  constructor(readonly place: FilePlace) {
    super(place.line ?? 1);
  }

  static of(place: FilePlace, entries: Readonly<Record<string, Json>>): Settings {
    const settings = new Settings(place);
    for (const [key, value] of Object.entries(entries)) settings.set(key, value);
    return settings;
  }

  placeOf(key: string): FilePlace {
    return this.places.get(key) ?? this.place;
  }

  override objects(key: string): Settings[] {
    return super.objects(key).filter((each) => each instanceof Settings);
  }

  override object(key: string): Settings | undefined {
    return this.objects(key)[0];
  }

  /** The maps that it holds, by their keys. */
  sections(): [string, Settings][] {
    return [...this].flatMap(([key, value]) =>
      value instanceof Settings ? [[key, value] as [string, Settings]] : [],
    );
  }

  /** As the CLI reads a flag, which may be quoted. */
  isOn(key: string): boolean {
    return this.get(key) === true || /^(?:true|y|yes|on)$/i.test(this.text(key) ?? '');
  }

  /** A copy in which each value is replaced, or left out. */
  mapped(change: (value: Json, key: string) => Json | undefined): Settings {
    const copy = new Settings(this.place);
    for (const [key, old] of this) {
      const value = change(old, key);
      if (value !== undefined) copy.set(key, value).places.set(key, this.placeOf(key));
    }
    return copy;
  }
}

/** Something for which the CLI would refuse the bundle, or that keeps a part of it from being read. */
export class BundleProblem extends Refusal {
  constructor(
    readonly place: FilePlace,
    cause: string,
  ) {
    super(cause);
  }
}

function lineFinder(text: string): (offset: number) => number {
  const ends = [...text.matchAll(/\n/g)].map(({ index }) => index);
  return (offset) => {
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((ends[middle] ?? offset) < offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  };
}

/** YAML or JSON. What an alias repeats has the line of the alias. */
export function parseSettings(file: string, text: string): Settings {
  const lineAt = lineFinder(text);
  function convert(data: unknown, node: TextNode | undefined, around: FilePlace): Json {
    const place = node ? { file, line: lineAt(node.start) } : around;
    if (Array.isArray(data))
      return data.map((item, at) => convert(item, node && childAt(node, at)?.value, place));
    if (typeof data === 'number') return String(data);
    if (typeof data !== 'object' || data === null) return (data ?? null) as Json;
    const settings = new Settings(place);
    const { '<<': merged = [], ...own } = data as Record<string, unknown>;
    // Unlike in YAML's specification, the CLI lets the later of two merged maps win.
    for (const each of [convert(merged, undefined, place)].flat()) {
      if (!(each instanceof Settings)) throw new BundleProblem(place, '"<<" takes a map or a list of maps.');
      for (const [key, value] of each) settings.set(key, value);
    }
    for (const [key, value] of Object.entries(own)) {
      const child = node && childAt(node, key);
      settings.set(key, convert(value, child?.value, place));
      if (child) settings.places.set(key, { file, line: lineAt(child.start) });
    }
    return settings;
  }
  try {
    const { data, tree } = parseYaml(text, UNMERGED);
    const root = convert(data, tree(), { file, line: 1 }) ?? new Settings({ file, line: 1 });
    if (root instanceof Settings) return root;
    throw new BundleProblem(
      { file, line: 1 },
      'A file of a bundle must be a map, with keys such as "resources".',
    );
  } catch (error) {
    if (!(error instanceof UnreadableText)) throw error;
    throw new BundleProblem(
      { file, line: lineAt(error.problems[0]?.offset ?? 0) },
      error.message.replace('one scenario', 'one document'),
    );
  }
}

/** The same data as a JSON reader gave it. */
export function settingsOf(file: string, object: JsonObject): Settings {
  const convert = (value: Json): Json =>
    Array.isArray(value) ? value.map(convert) : value instanceof JsonObject ? settingsOf(file, value) : value;
  const settings = new Settings({ file, line: object.line });
  for (const [key, value] of object) settings.set(key, convert(value));
  return settings;
}

const kindOf = (value: Json): string =>
  Array.isArray(value) ? 'a list' : value instanceof Settings ? 'a map' : 'a single value';

/** Adds to a map in place, as the CLI merges: maps by key, lists end to end, and otherwise the later value. */
export function mergeInto(earlier: Settings, later: Settings): Settings {
  for (const [key, value] of later) {
    const old = earlier.get(key) ?? null;
    if (value === null && earlier.has(key)) continue;
    if (old !== null && kindOf(old) !== kindOf(value))
      throw new BundleProblem(
        later.placeOf(key),
        `"${key}" is ${kindOf(value)} here and ${kindOf(old)} before, so the two cannot be merged.`,
      );
    if (old instanceof Settings && value instanceof Settings) mergeInto(old, value);
    else
      earlier
        .set(key, Array.isArray(old) && Array.isArray(value) ? [...old, ...value] : copyOf(value))
        .places.set(key, later.placeOf(key));
  }
  return earlier;
}

export const copyOf = (value: Json): Json => (value instanceof Settings ? value.mapped(copyOf) : value);

/** Merges the items of a list that have the same value under one key. */
export function mergeByKey(holder: Settings, list: string, key: string, isReplaced = false): void {
  const items = holder.get(list);
  if (!Array.isArray(items)) return;
  const merged = new Map<unknown, Json>();
  for (const item of items) {
    const name = item instanceof Settings ? (item.text(key) ?? '') : Symbol();
    const old = merged.get(name);
    merged.set(
      name,
      old instanceof Settings && item instanceof Settings && !isReplaced
        ? mergeInto(old.mapped(copyOf), item)
        : item,
    );
  }
  holder.set(list, [...merged.values()]);
}
