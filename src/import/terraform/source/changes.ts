import { groupBy } from '../../../model/maps';
import { plannedId } from '../../../model/marks';
import { placeText } from '../../build/report';
import { stepsOf } from '../../hcl/syntax';
import { Identities } from '../../hcl/unknowns';
import { JsonObject, type Json } from '../../json/object';
import { attributesOf } from '../attributes';
import { handlerFor } from '../handlers';
import type { ResourceChange, TerraformPlan } from '../resources';
import { canonical } from '../unfollowed';
import type { AzureWorkspace, AzureWorkspaces } from './azure-workspaces';
import { literalIn } from './config';
import { PAYLOAD, type DeclaredResource } from './declared';
import type { Blind, Evaluated } from './evaluate-folder';
import { VARIABLES } from './file-names';
import { kindOfUnknown } from './open-values';
import { changesWithOtherVariables } from './other-variables';

type ResourcePair = readonly [before: DeclaredResource, after: DeclaredResource];

const isUnder = (address: string, prefix: string): boolean =>
  address.startsWith(prefix) &&
  (prefix === '' || prefix.endsWith('.') || /^[.[]?$/.test(address[prefix.length] ?? ''));

type Modules = Pick<AzureWorkspaces, 'modules'>;

/** The `from` and `to` of each `moved` or `removed` block. */
function statementsOf({ modules }: Modules, type: string): { from: string; to: string; keeps: boolean }[] {
  return modules.flatMap(({ prefix, config }) =>
    config.others
      .filter((block) => block.type === type)
      .map((block) => {
        const [from = '', to = ''] = ['from', 'to'].map((name) => {
          const value = block.attributes.get(name)?.value;
          return (value && stepsOf(value)?.join('\n')) ?? '';
        });
        const base = stepsIn(prefix);
        return {
          from: base + from,
          to: base + to,
          keeps: block.blocks.some((each) => literalIn(each, 'destroy') === 'false'),
        };
      }),
  );
}

/** An address with its steps apart. Terraform itself moves a lone resource to the first of a `count`. */
const stepsIn = (address: string): string =>
  address.replace(
    /\[("(?:[^"\\]|\\.)*"|\d+)\]|\./g,
    (_, key?: string) => `\n${key === undefined ? '' : JSON.parse(key)}`,
  );
const startsWith = (steps: string, start: string): boolean => `${steps}\n`.startsWith(`${start}\n`);

const NAME_KEYS = [
  'catalog_name',
  'schema_name',
  'name',
  'path',
  'cluster_name',
  'instance_pool_name',
  'user_name',
  'username',
  'display_name',
  'group_name',
  'application_id',
  'workspace_name',
  'tag_key',
];
/** Changing one of these deletes the object and makes another. */
const FORCES_NEW =
  /^databricks_(?:(?:schema|volume|sql_table|registered_model|external_location|storage_credential|credential|secret_scope|notebook|directory|workspace_file|repo|model_serving|app|user)$|account_iam_user)/;

const isObject = ({ type }: DeclaredResource): boolean => handlerFor(type)?.remake !== undefined;

/** What it is, or for a resource that gives something what it gives that on. */
function subjectOf(resource: DeclaredResource): string {
  const { type, values } = resource;
  const shown = new Set(attributesOf(type)?.shown.map((path) => path.split('.')[0] ?? ''));
  const holder = ['principal', 'member_id', 'principal_id', 'tag_key'];
  const keys = isObject(resource)
    ? NAME_KEYS.filter((key) => key !== 'display_name' || !values.has('user_name'))
    : handlerFor(type)
      ? [...shown].filter(
          (key) => (holder.includes(key) || !PAYLOAD.includes(key)) && typeof values.get(key) === 'string',
        )
      : [...values.keys()].sort();
  return `${type} ${resource.metastore} ${[...keys, 'provider_config'].map((key) => (values.has(key) ? `${key}=${canonical(values.get(key))}` : '')).join(' ')}`;
}

/** Takes the resources that have equal keys out of both lists. */
function pairOff(
  before: Set<DeclaredResource>,
  after: Set<DeclaredResource>,
  keyOf: (resource: DeclaredResource, isBefore: boolean) => string,
): ResourcePair[] {
  const waiting = groupBy([...before].reverse(), (resource) => keyOf(resource, true));
  return [...after].flatMap((resource): ResourcePair[] => {
    const old = waiting.get(keyOf(resource, false))?.pop();
    return old && before.delete(old) && after.delete(resource) ? [[old, resource]] : [];
  });
}

const change = (
  verb: ResourceChange['verb'],
  before: DeclaredResource | undefined,
  after?: DeclaredResource,
): ResourceChange => {
  const { address, type, file, line } = (after ?? before) as DeclaredResource;
  const isNew = verb === 'Create' || verb === 'Replace';
  return {
    address,
    type,
    file,
    line,
    verb,
    before,
    after: after && { ...after, isNew, unsettled: after.unsettled ?? new Set(after.unknowns.keys()) },
  };
};

function changesOf(
  [before, given]: ResourcePair,
  identities: Identities,
  isRemade: boolean,
): ResourceChange[] {
  const identity = ({ unknowns }: DeclaredResource, path: string): number =>
    identities.of(unknowns.get(path) ?? null);
  const paths = [...before.unknowns.keys(), ...given.unknowns.keys()];
  const after = {
    ...given,
    unsettled: new Set(paths.filter((path) => identity(before, path) !== identity(given, path))),
  };
  // A change within one provider block is told once, for that block.
  const isSameProvider = before.provider && before.provider.key === given.provider?.key;
  if (!isSameProvider && identities.of(before.target) !== identities.of(given.target))
    after.unsettled.add('provider');
  if (before.ignored.some((name) => !given.ignored.includes(name) && !before.unknowns.has(name)))
    after.unsettled.add('ignore_changes');
  for (const [name, value] of given.hidden)
    if (identities.of(before.hidden.get(name) ?? null) !== identities.of(value)) after.unsettled.add(name);
  if (isRemade && (isObject(after) || !handlerFor(after.type))) return [change('Replace', before, after)];
  if (after.unsettled.size === 0 && canonical(before.values) === canonical(after.values)) {
    // Reading it again gives its grants their new lines, and keeps its doubts.
    const isRead = handlerFor(after.type) && (!isObject(after) || after.pending.size > 0);
    return isRead ? [change('Enforce', undefined, after)] : [];
  }
  if (subjectOf(before) === subjectOf(after) || !handlerFor(after.type) || after.unsettled.size > 0)
    return [change('Update', before, after)];
  if (isObject(after)) return [change(FORCES_NEW.test(after.type) ? 'Replace' : 'Update', before, after)];
  return [change('Delete', before), change('Create', undefined, after)];
}

function replaceTexts(value: Json, texts: ReadonlyMap<string, string>): Json {
  if (typeof value === 'string') return texts.get(value) ?? value;
  if (Array.isArray(value)) return value.map((each) => replaceTexts(each, texts));
  if (value instanceof JsonObject)
    for (const key of value.keys()) value.set(key, replaceTexts(value.get(key) ?? null, texts));
  return value;
}

/** A planned id is made of a name. A real one outlasts a rename, so what refers to the object does not change. */
function keepIds(namesakes: readonly ResourcePair[], before: Evaluated, after: Evaluated): void {
  const idOf = ({ values }: DeclaredResource): string => values.text('id') ?? '';
  const [old, now] = [before, after].map(({ resources }) => new Set(resources.map(idOf)));
  const kept = new Map(
    namesakes.flatMap(([was, is]) =>
      isObject(is) &&
      !FORCES_NEW.test(is.type) &&
      [was, is].every((each) => idOf(each).startsWith(plannedId('object/'))) &&
      !old?.has(idOf(is)) &&
      !now?.has(idOf(was))
        ? [[idOf(is), idOf(was)] as const]
        : [],
    ),
  );
  for (const { values } of kept.size > 0 ? after.resources : []) replaceTexts(values, kept);
}

function changedBlinds(before: Evaluated, after: Evaluated, identities: Identities): string[] {
  const [had, has] = [before, after].map(({ modules }) => new Set(modules.map(({ root }) => root)));
  // A root that only one version has may have moved.
  const keyOf = ({ root, prefix, value }: Blind): string =>
    `${had?.has(root) && has?.has(root) ? root : ''} ${prefix} ${identities.of(value)}`;
  const [old, now] = [before, after].map(({ blind }) => new Set(blind.map(keyOf))) as [
    Set<string>,
    Set<string>,
  ];
  const added = after.blind.filter((each) => !old.has(keyOf(each)));
  const stays = new Set(added.map(({ prefix, file }) => `${file} ${prefix}`));
  const gone = before.blind.filter(
    (each) => !now.has(keyOf(each)) && !stays.has(`${each.file} ${each.prefix}`),
  );
  return [
    ...added.map((each) => `${placeText(each)}: ${each.text}`),
    ...gone.map((each) => `${placeText(each)}, before: ${each.text}`),
  ];
}

/** Spells addresses alike in both versions, given the later one's `moved` blocks. */
function addressing(
  later: Modules,
): (resource: DeclaredResource | AzureWorkspace, isBefore: boolean) => string {
  const moves = statementsOf(later, 'moved');
  return ({ address, type }, isBefore) => {
    let steps = stepsIn(address);
    for (const { from, to } of isBefore ? moves : [])
      if (startsWith(steps, from)) steps = to + steps.slice(from.length);
    return `${type} ${steps.replace(/\n0(?=\n|$)/g, '')}`;
  };
}

function lostWorkspaces(before: Evaluated, after: Evaluated): string[] {
  const [identities, addressOf, mayKeep] = [
    new Identities(kindOfUnknown),
    addressing(after.azureWorkspaces),
    keeping(after),
  ];
  const keyOf = (each: AzureWorkspace, isBefore: boolean): string =>
    `${addressOf(each, isBefore)} ${identities.of(each.value)}`;
  const staying = groupBy(after.azureWorkspaces.all, (each) => keyOf(each, false));
  return before.azureWorkspaces.all
    .filter((each) => !staying.get(keyOf(each, true))?.pop() && !mayKeep(each.address))
    .map(
      (each) =>
        `${placeText(each)}, before: ${each.address} goes, or changes its address, name, place or tier.`,
    );
}

/** What applying one version of the code does where the other has been applied. */
export function planBetween(file: string, before: Evaluated, after: Evaluated): TerraformPlan {
  const identities = new Identities();
  const isManaged = ({ isData, isTentative }: DeclaredResource): boolean => !isData && !isTentative;
  const [old, now] = [
    new Set(before.resources.filter(isManaged)),
    new Set(after.resources.filter(isManaged)),
  ];
  const addressOf = addressing(after);
  const hasRoots = [before, after].some(({ modules }) =>
    modules.some(({ root }) => root !== modules[0]?.root),
  );
  const placeOf = (each: DeclaredResource, isBefore: boolean): string =>
    `${hasRoots && each.root} ${addressOf(each, isBefore)}`;
  keepIds(pairOff(new Set(old), new Set(now), placeOf), before, after);
  const same = pairOff(old, now, (each, isBefore) => `${placeOf(each, isBefore)} ${subjectOf(each)}`);
  // Without a `moved` block, Terraform deletes what has another address and makes it again.
  const remade = pairOff(old, now, (each) => `${hasRoots && each.root} ${subjectOf(each)}`);
  const pairs = [...same, ...pairOff(old, now, placeOf), ...pairOff(old, now, subjectOf)];
  const mayKeep = keeping(after);
  const mayStay = ({ root, address }: DeclaredResource): boolean =>
    mayKeep(address, hasRoots ? root : undefined);

  const changes = [
    ...pairs.flatMap((pair) => changesOf(pair, identities, false)),
    ...remade.flatMap((pair) => changesOf(pair, identities, true)),
    ...[...old].filter((each) => !mayStay(each)).map((each) => change('Delete', each)),
    ...[...now].map((each) => change('Create', undefined, each)),
    ...after.resources
      .filter(({ isTentative }) => isTentative)
      .map((each) => change('Enforce', undefined, each)),
  ];
  const unchosen = [...new Set([...before.passedOver.keys(), ...after.passedOver.keys()])]
    .filter((path) => before.passedOver.get(path) !== after.passedOver.get(path))
    .map(
      (path) =>
        `${path} differs, and is read only if ${VARIABLES.test(path) ? 'it is chosen as the file of variables' : 'its root is chosen'}.`,
    );
  const onDefaults = [...after.uncalled].flatMap(([root, written]) =>
    before.uncalled.get(root) === written
      ? []
      : `The module in "${root}" differs. Nothing here calls it, so only its defaults were tried. If it is applied as it is, choose it as the root.`,
  );
  const reset = [...after.settings].flatMap(([ifChanged, value]) =>
    before.settings.has(ifChanged) &&
    identities.of(before.settings.get(ifChanged) ?? null) !== identities.of(value)
      ? ifChanged
      : [],
  );
  return {
    file,
    changes,
    unseen: [
      ...unchosen,
      ...onDefaults,
      ...changesWithOtherVariables(before.unsettled, after.unsettled),
      ...changedBlinds(before, after, identities),
      ...reset,
      ...lostWorkspaces(before, after),
      ...(hasRoots ? sharedWithOtherRoots(changes, after) : []),
    ],
  };
}

/** Roots that are alternatives are read as one estate, in which one can hide a change in another. */
function sharedWithOtherRoots(changes: readonly ResourceChange[], { resources }: Evaluated): string[] {
  const bySubject = groupBy(
    resources.filter(({ isData }) => !isData),
    subjectOf,
  );
  return changes.flatMap(({ verb, address, before, after }) => {
    const resource = (after ?? before) as DeclaredResource;
    const other =
      verb === 'Enforce' || isObject(resource)
        ? undefined
        : bySubject.get(subjectOf(resource))?.find(({ root }) => root !== resource.root);
    return other
      ? `${verb} ${address}: The root ${other.root} manages the same. Compare one root at a time.`
      : [];
  });
}

/** Whether what a resource made may stay, although this version does not list it: it is forgotten, or in code that was not read. */
export function keeping(version: Evaluated): (address: string, root?: string) => boolean {
  const forgotten = statementsOf(version, 'removed').filter(({ keeps }) => keeps);
  return (address, root) =>
    version.blind.some((each) => (root ?? each.root) === each.root && isUnder(address, each.prefix)) ||
    forgotten.some(({ from }) => startsWith(stepsIn(address), from));
}
