import {
  ACCOUNT,
  ACCOUNT_USERS,
  isUnknown,
  type Entity,
  type EntityType,
  type FieldKey,
  type Id,
  type KeysOf,
  type ListKey,
  type Ref,
} from '../model/entity';
import { FIELDS } from '../model/fields';
import { ARGUMENTS, pathEntity, type ArgumentKey } from '../model/question';
import { atRelative, together, type FactKey } from './footprint';
import {
  always,
  Gap,
  testing,
  type Focus,
  type Holder,
  type Identity,
  type Register,
  type Selection,
  type Setting,
  type Test,
} from './requirement';

export const NOBODY: readonly Holder[] = [];

export const gapIn = (entity: Entity, key: FactKey): Gap | undefined =>
  entity.unknown && isUnknown(entity, key) ? new Gap(entity, key) : undefined;

export const gapInAny = (entity: Entity, keys: readonly FactKey[]): Gap | undefined =>
  entity.unknown && keys.map((key) => gapIn(entity, key)).find(Boolean);

/** A value that is given holds even where its key is marked as not known. */
export const gapIfUnset = (entity: Entity, key: FieldKey & FactKey): Gap | undefined =>
  entity[key] === undefined ? gapIn(entity, key) : undefined;

const negate = (outcome: boolean | Gap): boolean | Gap => (outcome instanceof Gap ? outcome : !outcome);

export const both = (first: Test, second: Test): Test =>
  testing(together(first.footprint, second.footprint), (subject, setting) => {
    const outcome = first(subject, setting);
    if (outcome === false) return false;
    const other = second(subject, setting);
    return other === true ? outcome : other;
  });

export const not = (test: Test): Test =>
  testing(test.footprint, (subject, setting) => negate(test(subject, setting)));

export const possibly = (test: Test): Test =>
  testing(test.footprint, (subject, setting) => test(subject, setting) !== false);

export const eitherOf = (first: Test, second: Test): Test => not(both(not(first), not(second)));

/** A test of one field. */
export const field = <K extends FieldKey & FactKey>(key: K, test: (value: Entity[K]) => boolean): Test =>
  testing({ own: [key] }, (subject) => gapIfUnset(subject, key) ?? test(subject[key]));

export const isSet = (key: FieldKey & FactKey): Test =>
  field(key, (value) => value !== undefined && value !== false);
export const isType = (...types: readonly EntityType[]): Test =>
  testing({}, (subject) => types.includes(subject.type));

export const isAGroup = isType('group', 'localGroup');

/** A test of something relative to the subject. It fails where there is no such thing. */
export const testOf = (focus: Focus, test: Test): Test =>
  testing(
    together(focus.footprint, atRelative(test.footprint, focus.types, focus.upward === true)),
    (subject, setting) => {
      const relative = focus.of(subject, setting);
      return relative instanceof Gap ? relative : relative !== undefined && test(relative, setting);
    },
  );

export const exists = (focus: Focus): Test => testOf(focus, always(true));

export const enclosing = (type: EntityType, label: string): Focus => ({
  label,
  types: [type],
  upward: true,
  footprint: { above: { [type]: ['id'] } },
  of: (subject, { scenario }) => scenario.enclosing(subject, type),
});

export const itsSchema = enclosing('schema', 'its schema');
export const itsCatalog = enclosing('catalog', 'its catalog');
export const itsMetastore = enclosing('metastore', 'the metastore');
export const itsParent: Focus = {
  label: 'its parent',
  types: ['catalog', 'schema'],
  upward: true,
  footprint: { above: {} },
  of: (subject, { scenario }) => scenario.get(subject.parent),
};
export const theWorkspace: Focus = {
  label: 'the workspace',
  types: ['workspace'],
  footprint: { setting: ['workspace'] },
  of: (_, { workspace }) => workspace,
};
export const theAccount: Focus = {
  label: 'the account',
  types: ['account'],
  upward: true,
  footprint: {},
  of: (_, { scenario }) => scenario.get(ACCOUNT),
};

function namedUnder(key: FieldKey): readonly EntityType[] {
  const field = FIELDS[key];
  return 'targets' in field ? [...field.targets, ...(field.paths ? (['path'] as const) : [])] : [];
}

export const namedBy = (key: KeysOf<Id>, label: string): Focus => ({
  label,
  types: namedUnder(key),
  footprint: { own: [key] },
  of: (subject, { scenario }) => scenario.find(subject[key]) ?? gapIn(subject, key),
});

/** A principal whose rights are needed. One that is not named is outside the scenario. */
export const principalIn = (key: KeysOf<Id>): Identity => ({
  footprint: { own: [key] },
  of: (subject, { scenario }) => scenario.find(subject[key]) ?? new Gap(subject, key),
});

const entityFor = (ref: Ref, setting: Setting): Entity =>
  typeof ref === 'number' ? setting.scenario.get(ref) : pathEntity(ref, setting.metastore?.id);

export const argument = (
  key: Exclude<ArgumentKey, 'reads' | 'privilege' | 'tag' | 'stage'>,
  label: string,
): Focus => ({
  label,
  types: ARGUMENTS[key].targets ?? ['path'],
  footprint: { setting: ['args', 'metastore'] },
  of(_, setting) {
    const ref = setting.args[key];
    return ref === undefined ? undefined : entityFor(ref, setting);
  },
});

export const newSources: Selection = {
  label: 'each source',
  types: namedUnder('reads'),
  footprint: { setting: ['args', 'metastore'] },
  of: (_, setting) => (setting.args.reads ?? []).map((ref) => entityFor(ref, setting)),
};

/** Adds the gap that stands for items which the scenario does not list. */
export function withGap(items: readonly Entity[], holder: Entity, key: FactKey): readonly (Entity | Gap)[] {
  const gap = gapIn(holder, key);
  return gap ? [...items, gap] : items;
}

/** `mark` is the key under which the list is marked as not known in full. */
export const listedIn = (key: ListKey & FactKey, label: string, mark: FactKey = key): Selection => ({
  label,
  types: namedUnder(key),
  footprint: { own: [...new Set([key, mark])], setting: ['metastore'] },
  of: (subject, setting) =>
    withGap(
      (subject[key] ?? []).map((ref) => entityFor(ref, setting)),
      subject,
      mark,
    ),
});

export const declares = (key: 'reads' | 'writes'): Test =>
  testing(
    { own: [key, 'gone'] },
    (subject) => !!subject[key]?.length || !!subject.gone?.length || (gapIn(subject, key) ?? false),
  );

/** Anyone at all, where the scenario does not know this key in full. */
export function possibleHolders(on: Entity, key: FactKey): readonly Holder[] {
  const gap = gapIn(on, key);
  return gap ? [{ who: ACCOUNT_USERS, on, gap }] : NOBODY;
}

/** The principals that a field names, in a role such as "owner of". */
export function holdersIn(
  on: Entity,
  key: KeysOf<Id> | KeysOf<readonly Id[]>,
  as: string,
): readonly Holder[] {
  const value = on[key];
  if (typeof value === 'number') return [{ who: value, on, key, as }];
  return value
    ? [...value.map((who) => ({ who, on, key, as })), ...possibleHolders(on, key)]
    : possibleHolders(on, key);
}

/** The register of one field that names principals. */
export const registerOf = (key: KeysOf<Id> | KeysOf<readonly Id[]>, as: string): Register => ({
  footprint: { own: [key] },
  of: (subject) => holdersIn(subject, key, as),
});

export const hasAny = (selection: Selection): Test =>
  testing(selection.footprint, (subject, setting) => selection.of(subject, setting).length > 0);
