import type { Entity, Id } from '../../model/entity';
import type { Derivation, Scenario } from '../../model/scenario';
import { SCHEMA_OBJECTS } from '../../model/types';
import { factsOn, type Footprint } from '../footprint';
import { gapIn } from '../relatives';
import { all, disputed, fact, NOTHING_MORE, testing, when, type Gap, type Requirement } from '../requirement';

interface Shared {
  readonly assets: ReadonlySet<Id>;
  readonly holders: ReadonlyMap<Id, Id>;
  /** By metastore, a share or clean room whose assets are not all known. */
  readonly gaps: ReadonlyMap<Id, Gap>;
}

const SHARED: Derivation<Shared> = {
  build(scenario) {
    const holders = new Map<Id, Id>();
    const sharing = scenario.ofType('share', 'cleanRoom');
    const gaps = new Map<Id, Gap>();
    for (const holder of sharing) {
      const gap = gapIn(holder, 'assets');
      if (gap) gaps.set(holder.parent, gap);
      for (const asset of holder.assets ?? [])
        for (let at = scenario.get(asset); at.type !== 'metastore'; at = scenario.get(at.parent))
          holders.set(at.id, holder.id);
    }
    return { assets: new Set(sharing.flatMap((holder) => holder.assets ?? [])), holders, gaps };
  },
  outdatedBy: (before, after) =>
    [before?.type, after?.type].some((type) => type === 'share' || type === 'cleanRoom') ||
    (!!before && !!after && before.parent !== after.parent),
};

/** The share or clean room that holds this object or something inside it. */
export const sharedIn = (scenario: Scenario, id: Id): Id | undefined =>
  scenario.derived(SHARED).holders.get(id);

const IN_SHARES: Footprint = {
  own: ['id'],
  above: {},
  elsewhere: factsOn(['share', 'cleanRoom'], 'name', 'assets'),
  below: factsOn(['schema', ...SCHEMA_OBJECTS], 'name'),
};

const mayBeShared = (object: Entity, scenario: Scenario): Gap | undefined =>
  scenario.derived(SHARED).gaps.get((scenario.enclosing(object, 'metastore') as Entity).id);

const isAsset = testing(IN_SHARES, ({ id }, { scenario }) => scenario.derived(SHARED).assets.has(id));

const unshared = fact({
  rule: 'uc.action.drop',
  label: 'not being in a share or clean room',
  short: 'not shared',
  quiet: true,
  test: testing(
    IN_SHARES,
    (object, { scenario }) =>
      sharedIn(scenario, object.id) === undefined && (mayBeShared(object, scenario) ?? true),
  ),
  required: ({ it }) => `${it} must not be in a share or clean room`,
  unmet: ({ it, subject, setting, name }) =>
    `${name(sharedIn(setting.scenario, subject.id) as Id)} holds ${isAsset(subject, setting) ? '' : 'something inside '}${it}`,
  remedies: ({ id }, { scenario }) => [
    {
      kind: 'setting',
      apply(editor) {
        for (const holder of scenario.ofType('share', 'cleanRoom'))
          for (const asset of holder.assets ?? [])
            if (scenario.isWithin(asset, id)) editor.unlink(holder.id, 'assets', asset);
      },
    },
  ],
  error: () => 'DELTA_SHARING_SECURABLE_DELETE_BLOCKED',
});

const unlistedBeside = (object: Entity, scenario: Scenario): Gap | undefined =>
  gapIn(scenario.enclosing(object, 'metastore') as Entity, 'objects');

const UNLISTED: Footprint = { above: { metastore: ['objects'] } };

/**
 * Nearly every import lists its metastore in part, and would leave every drop and every recipient's answer unknown. So
 * `listed` decides, and its answer is marked as an assumption.
 */
export const amongListedShares = (listed: Requirement, join: typeof all): Requirement =>
  when(
    'its metastore is listed in part',
    testing(UNLISTED, (object, { scenario }) => unlistedBeside(object, scenario) !== undefined),
    disputed(
      'uc.open.unlisted-shares',
      listed,
      join(
        listed,
        fact({
          rule: 'uc.open.unlisted-shares',
          label: 'knowing every share',
          test: testing(UNLISTED, (object, { scenario }) => unlistedBeside(object, scenario) ?? true),
          required: ({ it }) => `Every share that holds ${it} must be known`,
        }),
      ),
    ),
    listed,
  );

export const notShared = amongListedShares(
  when(
    'it is itself in a share or clean room',
    isAsset,
    unshared,
    disputed('uc.drop.shared-inside', unshared, NOTHING_MORE),
  ),
  all,
);
