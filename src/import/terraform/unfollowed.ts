import { listed, someOf } from '../../model/wording';
import type { Json, JsonObject } from '../json/object';
import { attributesOf } from './attributes';
import type { ResourceChange } from './resources';

/** A text that is the same for equal values. Terraform has several spellings of "not set". */
export function canonical(value: Json | undefined): string {
  if (value === undefined || value === null || value === '') return '';
  if (typeof value !== 'object') return JSON.stringify(value);
  const parts = Array.isArray(value)
    ? value.map(canonical)
    : [...value].map(([key, item]) => canonical(item) && `${key}:${canonical(item)}`).sort();
  return parts.some(Boolean) ? `[${parts.filter(Boolean).join()}]` : '';
}

/** The paths at which two values differ, as deep as `paths` tell their parts apart. */
function differing(
  before: JsonObject | undefined,
  after: JsonObject | undefined,
  paths: readonly string[],
  prefix = '',
): string[] {
  return [...new Set([...(before?.keys() ?? []), ...(after?.keys() ?? [])])].flatMap((key) => {
    const [was, is] = [before?.get(key), after?.get(key)];
    // A new resource has every switch, and those that are off say nothing.
    if (canonical(was) === canonical(is) || (!before && is === false)) return [];
    const path = prefix + key;
    const [old, now] = [before?.objects(key) ?? [], after?.objects(key) ?? []];
    const length = Math.max(old.length, now.length);
    if (length === 0 || !paths.some((each) => each.startsWith(`${path}.`))) return path;
    return Array.from({ length }, (_, at) => differing(old[at], now[at], paths, `${path}.`)).flat();
  });
}

export const covers = (paths: readonly string[], path: string): boolean =>
  paths.some((each) => path === each || path.startsWith(`${each}.`));

export interface AttributeChanges {
  /** Those that the handler follows. */
  readonly shown: readonly string[];
  /** Why the others count, if there are any that are not known to be harmless. Values are never quoted. */
  readonly rest?: string;
}

export function attributeChanges({ type, verb, before, after }: ResourceChange): AttributeChanges {
  const { shown = [], initial = [], harmless = [] } = attributesOf(type) ?? {};
  if (!after || verb === 'Enforce') return { shown: [] };
  const isUpdate = verb === 'Update';
  const paths = differing(isUpdate ? before?.values : undefined, after.values, [...shown, ...harmless]);
  const changed = [...new Set([...paths, ...(isUpdate || after.isCode ? (after.unsettled ?? []) : [])])];
  const rest = changed.filter(
    (path) =>
      !covers(harmless, path) &&
      (isUpdate ? !covers(shown, path) || after.unsettled?.has(path) : !covers([...shown, ...initial], path)),
  );
  return {
    shown: changed.filter((path) => covers(shown, path)),
    rest:
      rest.length > 0
        ? `It ${isUpdate ? 'changes' : 'sets'} ${listed(rest)}, whose effect on access is not followed.`
        : undefined,
  };
}

/** A deleted resource takes along what it gave, also where no version of the estate shows that. */
export function unknownLoss({ type, before }: ResourceChange): string | undefined {
  const { shown = [] } = attributesOf(type) ?? {};
  const keys = [...(before?.pending ?? [])].filter((key) => shown.some((path) => covers([key], path)));
  return keys.length > 0 ? `What it takes away depends on ${listed(keys)}, which is not known.` : undefined;
}

const namesIn = (values: JsonObject): (string | undefined)[] => [
  values.text('principal', 'owner', 'group_name'),
  ...['grant', 'access_control'].flatMap((key) => values.objects(key).flatMap(namesIn)),
];

/** A renamed group keeps its rights for now, but code that spells out its old name no longer means it. */
export function outdatedNames(changes: readonly ResourceChange[]): string[] {
  const groups = changes.filter(({ type }) => type === 'databricks_group');
  const kept = new Set(groups.map(({ after }) => after?.values.text('display_name')));
  return groups.flatMap(({ verb, address, before }) => {
    const name = before?.values.text('display_name');
    if (verb !== 'Update' || kept.has(name)) return [];
    const stale = changes.filter(({ after }) => after && namesIn(after.values).includes(name));
    return stale.length === 0
      ? []
      : `Update ${address}: Its old name, ${name}, is still in ${someOf(stale, (each) => each.address)}, so a later apply fails there or takes those rights from it.`;
  });
}
