import { addTo } from '../../../model/maps';
import { isPlannedId, plannedId } from '../../../model/marks';
import { holdsStandIn, MADE_OF_AN_ID } from '../../hcl/functions/library';
import { stepsOf, type Attribute, type HclBlock } from '../../hcl/syntax';
import { asText, isMap, Lazy, measure, partsOf, UnknownValue, type HclValue } from '../../hcl/values';
import { JsonObject, type Json } from '../../json/object';
import { attributesOf } from '../attributes';
import { handlerFor } from '../handlers';
import type { Resource } from '../resources';
import { computed, NAME_KEYS } from './computed';
import { BlockValue } from './expansion';
import { settled, settledIn } from './open-values';
import type { ResourceInstance } from './resource-instance';

/** What a provider block says of where it works. Its credentials are never evaluated. */
export interface Provider {
  /** Its root and address. */
  readonly key: string;
  readonly isAccount: boolean;
  readonly alias?: string;
  /** A real id, or the stand-in of a workspace that the code makes. */
  readonly workspaceId?: string;
}

/** A resource as its code describes it. */
export interface DeclaredResource extends Resource {
  readonly root: string;
  readonly provider?: Provider;
  /** What its provider is told to connect to. */
  readonly target: HclValue;
  /** The arguments under `ignore_changes` that are not harmless. */
  readonly ignored: readonly string[];
  /** By argument, what decides an apply although no value shows it. */
  readonly hidden: ReadonlyMap<string, HclValue>;
  readonly file: string;
  readonly pending: ReadonlySet<string>;
  /** By their paths, the values that are not known. */
  readonly unknowns: ReadonlyMap<string, readonly HclValue[]>;
  /** Whether it exists at all is not known. It then only casts doubt on the list that it would add to. */
  readonly isTentative?: true;
}

/** What a resource gives, as opposed to what it gives that on. */
export const PAYLOAD = [
  'grant',
  'principal',
  'privileges',
  'access_control',
  'privilege_assignments',
  'permission',
  'permissions',
  'member_id',
  'principal_id',
  'grant_rules',
  'tag_key',
  'binding_type',
];

/** Known or not, they change no answer. */
const MOOT = /^(?:metastore|spark_version|backend_type)$/;

/** Whether the reader needs the value at this path. */
export function bearsOnAccess(type: string, path: string): boolean {
  if (MOOT.test(path) || type === 'databricks_metastore_assignment') return false;
  const shown = attributesOf(type)?.shown ?? ['user_name'];
  return shown.some((each) => `${each}.`.startsWith(`${path}.`) || path.startsWith(`${each}.`));
}

/** These say whom or what a nested block is for. */
const BLOCK_NAMES = [
  'principal',
  'group_name',
  'user_name',
  'service_principal_name',
  'permission_level',
  'role',
  'task_key',
  'name',
];

const takesAnId = (path: string): boolean => /(?:^|[._])id$/.test(path);

/** A rule set's name starts with the account's id, which says nothing about access. */
function withoutAccountId(name: HclValue): HclValue {
  const [start, , ...rest] =
    name instanceof UnknownValue && name.operation === 'template' ? name.operands : [];
  return start === 'accounts/' && rest.every((part) => typeof part === 'string')
    ? `accounts/-${rest.join('')}`
    : name;
}

const lifecycleOf = ({ blocks }: HclBlock, name: string): Attribute | undefined =>
  blocks.find(({ type }) => type === 'lifecycle')?.attributes.get(name);

const LISTS = ['grant', 'privileges', 'access_control', 'grant_rules', 'privilege_assignments'];

function ignoredIn(instance: ResourceInstance): string[] {
  const ignored = lifecycleOf(instance.block, 'ignore_changes')?.value;
  const names = (ignored?.kind === 'tuple' ? ignored.items : ignored ? [ignored] : []).map((item) =>
    String(item.kind === 'literal' ? item.value : stepsOf(item)?.[0]),
  );
  const harmless = attributesOf(instance.type)?.harmless;
  return (names.includes('all') ? instance.names : names).filter((name) => !harmless?.includes(name)).sort();
}

function hiddenIn({ block, type, repetition: { scope }, argument }: ResourceInstance): Map<string, HclValue> {
  const hidden = new Map<string, HclValue>();
  const triggers = lifecycleOf(block, 'replace_triggered_by');
  // What only gives something is the same when it is made again.
  if (triggers && (!handlerFor(type) || handlerFor(type)?.remake))
    hidden.set('replace_triggered_by', settledIn(triggers, scope));
  const path = type === 'databricks_dashboard' ? argument('file_path') : null;
  if (path !== null)
    hidden.set(
      'file_path',
      settled(block, () => scope.functions.get('filemd5')?.(path) ?? null),
    );
  return hidden;
}

export function declare(instance: ResourceInstance, root: string, provider?: Provider): DeclaredResource {
  const { block, type, isData, address } = instance;
  const unknowns = new Map<string, HclValue[]>();
  /** `within` names the blocks around it, as an unknown value that moves to another block is a change. */
  function toJson(value: HclValue, path: string, within: string): Json | undefined {
    const note = (unknown: HclValue): void => addTo(unknowns, path, within ? [within, unknown] : unknown);
    const isIdInText =
      typeof value === 'string' && holdsStandIn(value) && !(takesAnId(path) && isPlannedId(value));
    if (isIdInText) note(new UnknownValue('id', () => [value], MADE_OF_AN_ID));
    else if (value instanceof UnknownValue || value instanceof Lazy) note(value);
    else if (typeof value !== 'object' || value === null)
      return value === null || typeof value === 'boolean' ? value : asText(value);
    else if (!isMap(value))
      return [...partsOf(value)]
        .map((item) => toJson(item, path, within))
        .filter((item) => item !== undefined);
    else {
      const object = new JsonObject(value instanceof BlockValue ? value.line : block.line);
      const names = BLOCK_NAMES.map((key) => value.get(key)).filter((name) => typeof name === 'string');
      for (const [key, item] of value) put(object, key, item, `${path}.${key}`, [within, ...names].join());
      return object;
    }
    return undefined;
  }
  function put(object: JsonObject, key: string, value: HclValue, path: string, within = ''): void {
    // Terraform converts these for an argument that is a bool, and no name is spelled so.
    const isFlag = (value === 'true' || value === 'false') && key !== 'tag_value';
    const json = isFlag ? value === 'true' : toJson(value, path, within);
    if (json !== undefined && json !== null) object.set(key, json);
  }

  const values = new JsonObject(block.line);
  for (const name of instance.names) {
    const value = instance.argument(name);
    measure(value);
    put(
      values,
      name,
      type === 'databricks_access_control_rule_set' && name === 'name' ? withoutAccountId(value) : value,
      name,
    );
  }
  const pending = new Set<string>();
  for (const path of unknowns.keys())
    if (!path.includes('.') || bearsOnAccess(type, path)) pending.add(path.split('.')[0] ?? '');
  const ignored = ignoredIn(instance);
  for (const key of LISTS.filter((each) => ignored.includes(each) && instance.names.includes(each))) {
    pending.add(key);
    addTo(
      unknowns,
      key,
      new UnknownValue('ignored', undefined, { text: `ignore_changes leaves ${key} as it finds it.` }),
    );
  }
  const phase = handlerFor(type)?.phase;
  if (phase === 'names' || phase === 'objects') addOwnIds(instance, values, pending);
  return {
    root,
    provider,
    target: instance.target(),
    ignored,
    hidden: hiddenIn(instance),
    address,
    type,
    isData,
    isCode: true,
    file: block.file,
    line: block.line,
    values,
    pending,
    unknowns,
  };
}

/** State has the ids by which other resources name this one. */
function addOwnIds(instance: ResourceInstance, values: JsonObject, pending: ReadonlySet<string>): void {
  const id = computed(instance, 'object_id') ?? computed(instance, 'id');
  if (typeof id !== 'string') return;
  for (const key of ['id', ...(instance.type.includes('_iam_') ? ['user_id'] : [])])
    if (!values.has(key)) values.set(key, id);
  const isNameless = id === plannedId(`object/${instance.address}`);
  if (isNameless && !values.text(...NAME_KEYS))
    values.set(NAME_KEYS.find((key) => pending.has(key)) ?? 'name', instance.address);
}

/** For one that may or may not exist: the same without what it gives, or nothing if it gives no part of a list. */
export function tentative(resource: DeclaredResource): DeclaredResource | undefined {
  const { type, values, pending } = resource;
  const payload = PAYLOAD.filter((key) => bearsOnAccess(type, key));
  const phase = handlerFor(type)?.phase;
  if (payload.length === 0 || (phase !== 'grants' && phase !== 'relations')) return undefined;
  const rest = new JsonObject(
    values.line,
    [...values].filter(([key]) => !payload.includes(key)),
  );
  return { ...resource, values: rest, pending: new Set([...pending, ...payload]), isTentative: true };
}
