import type { ActionName } from '../../model/action-names';
import { ACCOUNT, isUnknown, type Entity, type FieldKey, type Id } from '../../model/entity';
import { DATA_CLAIMANTS, pathClaims, storagePathOf, volumeNameIn, type Layer } from '../../model/paths';
import { lookUpIn } from '../../model/resolve';
import type { Privilege } from '../../model/rights';
import type { Derivation, Scenario } from '../../model/scenario';
import { factsOn, together, type Footprint } from '../footprint';
import { byAnyFile } from '../hive/enforcement';
import {
  argument,
  both,
  exists,
  gapIfUnset,
  gapIn,
  isSet,
  isType,
  itsMetastore,
  namedBy,
  not,
  testOf,
} from '../relatives';
import { bySetting } from '../remedies';
import {
  all,
  always,
  can,
  disputed,
  fact,
  Gap,
  never,
  NOTHING_MORE,
  on,
  testing,
  when,
  type Focus,
  type Place,
  type Requirement,
  type Test,
} from '../requirement';
import type { RuleId } from '../rule-book';
import { insufficient, overlapError } from './errors';
import { holds } from './holding';
import { unprotected } from './filters-and-masks';
import { storageBound, throughBinding } from './reach';

const urlOf = (subject: Entity): string | undefined =>
  subject.type === 'path' ? subject.name : subject.path;

/** A path lies in no metastore also where it is not known which one its workspace has. */
const unknownAttachment = (scenario: Scenario): Gap | undefined =>
  scenario.ofType('workspace').flatMap((workspace) => gapIfUnset(workspace, 'metastore') ?? [])[0];

/** The claim that `find` picks. Where there is none, an object whose path is not known might be the one. */
function claimOn(
  subject: Entity,
  { scenario }: Place,
  layer: Layer,
  find: 'containing' | 'overlapping',
): Entity | Gap | undefined {
  const url = urlOf(subject);
  if (url === undefined) return gapIn(subject, 'path');
  const metastore = scenario.enclosing(subject, 'metastore');
  const claims = pathClaims(scenario, metastore?.id, layer);
  const unplaced = scenario.find(claims.unplaced[0]);
  return (
    scenario.find(claims[find](url)) ??
    (unplaced && new Gap(unplaced, 'path')) ??
    (metastore ? gapIn(metastore, 'objects') : unknownAttachment(scenario))
  );
}

/** Of a table, a volume or a path. */
const claimsIn = (layer: Layer): Footprint => ({
  own: ['path'],
  above: { metastore: ['objects'], path: ['name'] },
  elsewhere: {
    ...factsOn(layer === 'location' ? ['externalLocation'] : DATA_CLAIMANTS, 'path', 'managedLocation'),
    workspace: ['metastore'],
  },
});

export const itsLocation: Focus = {
  types: ['externalLocation'],
  footprint: claimsIn('location'),
  label: 'the external location that covers the path',
  of: (subject, place) => claimOn(subject, place, 'location', 'containing'),
};

export const itsDataObject: Focus = {
  types: DATA_CLAIMANTS,
  footprint: together(claimsIn('data'), { elsewhere: factsOn(['catalog', 'schema', 'volume'], 'name') }),
  label: 'the table or volume that holds the path',
  of(path, place) {
    const volume = volumeNameIn(path.name);
    if (!volume || path.parent === ACCOUNT) return claimOn(path, place, 'data', 'containing');
    const { scenario } = place;
    return (
      lookUpIn(scenario, path.parent, 'volume', volume.join('.'))[0] ??
      gapIn(scenario.get(path.parent), 'objects')
    );
  },
};

const notReadOnly = fact({
  rule: 'uc.path.read-only',
  label: 'not read-only',
  quiet: true,
  test: not(isSet('readOnly')),
  required: ({ it }) => `${it} must allow writes`,
  unmet: ({ it }) => `${it} is read-only, for its owner too`,
  remedies: (subject) => [bySetting('setting', subject.id, 'readOnly', undefined)],
  error: ({ subject }) =>
    `PERMISSION_DENIED: User cannot write to a read-only ${subject.type === 'externalLocation' ? 'external location' : 'storage credential'} ${subject.name}`,
});

const itsCredential = namedBy('credential', 'its storage credential');
export const locationWritable = all(notReadOnly, on(itsCredential, notReadOnly));

const STORAGE = ['metastore', 'externalLocation', 'storageCredential'] as const;

const metastoresWith = (key: FieldKey): Derivation<ReadonlySet<Id>> => ({
  build: (scenario) =>
    new Set(
      scenario.ofType(...STORAGE).flatMap((each) => {
        if (each.type === 'metastore') return isUnknown(each, 'objects') ? [each.id] : [];
        const unknownCredential = key === 'readOnly' && isUnknown(each, 'credential');
        return each[key] || isUnknown(each, key) || unknownCredential ? [each.parent] : [];
      }),
    ),
  outdatedBy: (before, after) => STORAGE.some((type) => type === before?.type || type === after?.type),
});
const RESTRICTED = { readOnly: metastoresWith('readOnly'), bindings: metastoresWith('bindings') };

/** Where no location or credential of the metastore has this restriction, it does not matter which one holds a path. */
const mayRestrict = (key: keyof typeof RESTRICTED): Test =>
  testing(
    { above: {}, elsewhere: factsOn(STORAGE, 'name', 'objects', 'credential', key) },
    (object, { scenario }) =>
      scenario.derived(RESTRICTED[key]).has((scenario.enclosing(object, 'metastore') as Entity).id),
  );

const ifExternal = (key: keyof typeof RESTRICTED, part: Requirement): Requirement =>
  when('it is external', both(isSet('path'), mayRestrict(key)), on(itsLocation, part));

const storageWritable = ifExternal('readOnly', locationWritable);

/** Of a table or volume: what its external location still has to say. */
export const storageAllows = (writing: boolean): Requirement =>
  all(
    writing ? storageWritable : NOTHING_MORE,
    disputed('uc.open.storage-binding', NOTHING_MORE, ifExternal('bindings', storageBound)),
  );

/** Of a location: a privilege on it can be used from here. */
export const usingLocation = (privilege: Privilege, rule: RuleId): Requirement =>
  all(
    throughBinding,
    disputed('uc.open.storage-binding', NOTHING_MORE, on(itsCredential, storageBound)),
    holds(privilege, { rule }),
  );

export const externalAccessOn = on(
  itsMetastore,
  fact({
    rule: 'uc.action.external-access',
    label: 'external data access switched on',
    short: 'external access',
    test: isSet('externalAccess'),
    required: ({ it }) => `${it} must allow external data access`,
    met: () => 'the switch is on',
    unmet: ({ it }) => `external data access is switched off on ${it}`,
    remedies: (metastore) => [bySetting('setting', metastore.id, 'externalAccess', true)],
    spoilers: (metastore) => [bySetting('setting', metastore.id, 'externalAccess', undefined)],
  }),
);

const covered = (rule: RuleId, error: string): Requirement =>
  fact({
    rule,
    label: 'an external location that covers it',
    short: 'in a location',
    quiet: true,
    test: exists(itsLocation),
    required: ({ it }) => `An external location must cover ${it}`,
    unmet: ({ it }) => `no external location covers ${it}`,
    error: () => error,
  });

const governedBy = (focus: Focus, ...parts: Requirement[]): Requirement =>
  all(
    fact({
      rule: 'uc.path.resolve',
      label: 'the object that governs the path decides',
      short: 'governed by',
      test: always(true),
      required: ({ it }) => `The innermost object around ${it} decides`,
      met({ subject, setting, name }) {
        const governor = focus.of(subject, setting);
        return governor && !(governor instanceof Gap)
          ? `it lies in ${name(governor)}`
          : 'nothing that is known holds it';
      },
    }),
    on(focus, ...parts),
  );

interface PathActions {
  readonly table: ActionName;
  readonly volume: ActionName;
  readonly location: ActionName;
  /** What ANY FILE must allow where Unity Catalog governs nothing. */
  readonly anyFile?: 'SELECT' | 'MODIFY';
}

/** Of a path: the rule of whatever governs it. `outside` is also needed of the location around a table or volume. */
export function pathAccess(
  { table, volume, location, anyFile }: PathActions,
  outside = NOTHING_MORE,
): Requirement {
  const ungoverned = covered(
    'uc.path.ungoverned',
    insufficient('User does not have permission SELECT on any file.'),
  );
  const byLocation = when(
    'a location covers it',
    exists(itsLocation),
    governedBy(itsLocation, can(location)),
    anyFile ? byAnyFile(anyFile, ungoverned) : ungoverned,
  );
  const byTable = governedBy(
    itsDataObject,
    can(table),
    unprotected('uc.filter.limits', () => 'such a table cannot be reached by its path'),
  );
  const byVolume = governedBy(itsDataObject, can(volume));
  const managed = never(
    'uc.path.resolve',
    'nobody reaches managed storage by path',
    ({ it }) => `${it} is managed storage, which nobody may reach by path`,
    ({ subject }) => overlapError(subject.name, 'managed storage'),
  );
  const inData = when(
    'it lies in managed storage',
    testOf(itsDataObject, not(isType('table', 'volume'))),
    managed,
    all(
      when(
        'it lies in a table',
        testOf(itsDataObject, isType('table')),
        disputed('uc.open.storage-binding', byTable, byLocation),
        byVolume,
      ),
      outside,
    ),
  );
  const noVolume = never(
    'uc.path.volume',
    'an existing volume',
    ({ it }) => `no volume of this metastore holds ${it}`,
  );
  return when(
    'it starts with /Volumes',
    testing({ own: ['name'] }, ({ name }) => volumeNameIn(name) !== undefined),
    when('the volume exists', exists(itsDataObject), byVolume, noVolume),
    when('it lies in a table, a volume or managed storage', exists(itsDataObject), inData, byLocation),
  );
}

export const locationCovers = covered('uc.path.overlap', 'NO_PARENT_EXTERNAL_LOCATION_FOR_PATH');

export const theNewPath = argument('path', 'the path');

const RIVALS: Readonly<Record<Layer, string>> = {
  location: 'another external location',
  data: 'a table, a volume or managed storage',
  external: 'an external table or volume',
};

/** Of a path: nothing else has claimed it. */
export function unclaimed(layer: Layer): Requirement {
  const rival: Focus = {
    label: 'what overlaps it',
    types: [...DATA_CLAIMANTS, 'externalLocation'],
    footprint: claimsIn(layer),
    of: (path, place) => claimOn(path, place, layer, 'overlapping'),
  };
  return fact({
    rule: 'uc.path.overlap',
    label: `no overlap with ${RIVALS[layer]}`,
    short: 'no overlap',
    test: not(exists(rival)),
    required: ({ it }) => `${it} must not overlap ${RIVALS[layer]}`,
    met: () => 'nothing overlaps it',
    unmet({ it, subject, setting, name }) {
      const other = rival.of(subject, setting) as Entity;
      return `${it} overlaps ${other.path === undefined ? 'the managed storage of ' : ''}${name(other)} at ${storagePathOf(other)}`;
    },
    error: ({ subject }) =>
      overlapError(
        subject.name,
        layer === 'location' ? 'an existing external location' : 'other external tables or volumes',
      ),
  });
}

/** Of a path: the privilege on the location around it. */
export const allowedByLocation = (privilege: Privilege, rule: RuleId): Requirement =>
  all(locationCovers, on(itsLocation, usingLocation(privilege, rule)));

export const ownManagedStorage = on(
  theNewPath,
  allowedByLocation('CREATE MANAGED STORAGE', 'uc.action.create-catalog'),
  unclaimed('external'),
);
