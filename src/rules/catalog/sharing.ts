import type { Entity, EntityType, Id } from '../../model/entity';
import { TRANSIENT } from '../../model/question';
import type { Derivation, Scenario } from '../../model/scenario';
import { namespaceOf } from '../../model/types';
import { activeBy } from '../identity';
import { argument, gapIn, isSet, isType, itsCatalog, namedBy, principalIn, testOf } from '../relatives';
import {
  all,
  as,
  disputed,
  fact,
  Gap,
  NOTHING_MORE,
  on,
  some,
  using,
  when,
  type HandOver,
  type Requirement,
  type Selection,
  type Setting,
  type Test,
} from '../requirement';
import { unprotected } from './policies';

const READ_ACTIONS: Partial<Record<EntityType, string>> = {
  volume: 'read-volume',
  function: 'execute',
  procedure: 'execute',
  model: 'execute',
  path: 'read-files',
  externalLocation: 'read-files',
  secretScope: 'read',
  externalMetadata: 'describe',
  schema: 'describe',
};
const WRITE_ACTIONS: Partial<Record<EntityType, string>> = {
  volume: 'write-volume',
  path: 'write-files',
  externalLocation: 'write-files',
  externalMetadata: 'comment',
  model: 'create-model-version',
  function: 'drop',
  procedure: 'drop',
};

export const readActionOf = (type: EntityType): string => READ_ACTIONS[type] ?? 'select';
export const canRead: Requirement = {
  kind: 'can',
  label: 'read it: select, read-volume, read-files, execute or read',
  action: readActionOf,
};
export const canWrite: Requirement = {
  kind: 'can',
  label: 'write it: insert, write-volume or write-files',
  action: (type) => WRITE_ACTIONS[type] ?? 'insert',
};

export const ownerActive = disputed('uc.open.deleted-owner', activeBy('uc.open.deleted-owner'), NOTHING_MORE);

export const theAsset = argument('asset', 'the asset');
export const theRecipient = argument('recipient', 'the recipient');

export const theSharesOwner: HandOver = {
  rule: 'uc.action.recipient-read',
  label: "the share's owner",
  unseen: true,
  of: principalIn('owner'),
  why: ({ it, who }) => `${it} serves only what its owner, ${who}, can still read`,
  error: () => 'The requested object does not exist.',
};

export const shareable = when(
  'it is a table',
  isType('table', 'materializedView'),
  unprotected('uc.abac.share', () => 'such a table cannot be shared'),
);

const holdsAsset = (share: Entity, asset: Entity): boolean | Gap =>
  share.assets?.some((id) => id === asset.id || id === asset.parent) || (gapIn(share, 'assets') ?? false);

/** Of a share: it is granted to the recipient, holds the asset, and its owner can read that. */
const serves = all(
  fact({
    rule: 'uc.action.grant-share',
    label: 'SELECT on the share for the recipient',
    short: 'share granted',
    test: (share, { args }) =>
      share.recipients?.some((id) => id === args.recipient) || (gapIn(share, 'recipients') ?? false),
    required: ({ it, name, setting }) => `${it} must be granted to ${name(setting.args.recipient as Id)}`,
    met: () => 'the recipient has SELECT on the share',
    unmet: ({ it, name, setting }) => `${it} is not granted to ${name(setting.args.recipient as Id)}`,
    remedies: (share, { args }) => [
      { kind: 'grant', apply: (editor) => editor.link(share.id, 'recipients', args.recipient as Id) },
    ],
    spoilers: (share, { args }) => [
      { kind: 'grant', apply: (editor) => editor.unlink(share.id, 'recipients', args.recipient as Id) },
    ],
  }),
  fact({
    rule: 'uc.action.recipient-read',
    label: 'the asset, or its schema, in the share',
    short: 'in the share',
    test: (share, { args, scenario }) => holdsAsset(share, scenario.get(args.asset as Id)),
    required: ({ it, name, setting }) => `${it} must hold ${name(setting.args.asset as Id)}`,
    met: () => 'it is among the assets',
    unmet: ({ it, name, setting }) => `${name(setting.args.asset as Id)} is not in ${it}`,
    remedies: (share, { args }) => [
      { kind: 'setting', apply: (editor) => editor.link(share.id, 'assets', args.asset as Id) },
    ],
    spoilers: (share, { args, scenario }) => [
      {
        kind: 'setting',
        apply: (editor) =>
          [args.asset as Id, scenario.get(args.asset as Id).parent].forEach((id) =>
            editor.unlink(share.id, 'assets', id),
          ),
      },
    ],
  }),
  as(theSharesOwner, ownerActive, on(theAsset, canRead, shareable)),
);

/** Those that concern the recipient or the asset, the closest first. */
const relevantShares: Selection = {
  label: 'a share',
  of(asset, { scenario, args }) {
    const recipient = scenario.get(args.recipient as Id);
    const closeness = (share: Entity): number =>
      Number(holdsAsset(share, asset) !== false) +
      2 * Number(share.recipients?.includes(recipient.id) || !!gapIn(share, 'recipients'));
    const sameSide = scenario.enclosing(asset, 'metastore')?.id === recipient.parent;
    return (sameSide ? scenario.children(recipient.parent, 'share') : [])
      .filter(closeness)
      .sort((a, b) => closeness(b) - closeness(a));
  },
};

const anyOf = (
  selection: Selection,
  label: string,
  none: (subject: Entity, it: string, setting: Setting) => string,
): Requirement =>
  fact({
    rule: 'uc.action.recipient-read',
    label,
    quiet: true,
    test: (subject, setting) => selection.of(subject, setting).length > 0,
    required: ({ it }) => `${it} must be shared with the recipient`,
    unmet: ({ subject, it, setting }) => none(subject, it, setting),
  });

/** Of an asset, for the recipient among the arguments. */
export const recipientReads = all(
  anyOf(
    relevantShares,
    'a share that concerns it',
    (_, it) => `no share holds ${it} or is granted to this recipient`,
  ),
  using((asset, { args }) => ({ args: { ...args, asset: asset.id } }), some(relevantShares, serves)),
);

const itsProvider = namedBy('provider', 'its provider');

/** The provider's metastore, where the catalog is mounted from one in the scenario. */
function providerSide(scenario: Scenario, object: Entity): Entity | undefined {
  return scenario.find(scenario.find(scenario.enclosing(object, 'catalog')?.provider)?.metastore);
}

const recipientsFor = (scenario: Scenario, side: Id, home: Id | undefined): Entity[] =>
  scenario.children(side, 'recipient').filter((recipient) => recipient.metastore === home);

/** The shares that a mounted object may come from. */
function mountedShares(scenario: Scenario, object: Entity): Entity[] {
  const name = scenario.enclosing(object, 'catalog')?.share;
  const side = providerSide(scenario, object);
  if (!side) return [];
  return name === undefined
    ? scenario.children(side.id, 'share')
    : scenario.namesakes(side.id, 'share', name);
}

/** What a mounted object stands for: the asset with the same schema and name. */
function originalsOf(scenario: Scenario, object: Entity, share: Entity): Entity[] {
  const same = (a: Entity, b: Entity): boolean => a.name.toLowerCase() === b.name.toLowerCase();
  const schema = scenario.get(object.parent);
  return (share.assets ?? [])
    .map((id) => scenario.get(id))
    .flatMap((asset) => {
      if (asset.type === 'schema')
        return same(asset, schema) ? scenario.namesakes(asset.id, object.type, object.name) : [];
      return namespaceOf(asset.type) === namespaceOf(object.type) &&
        same(asset, object) &&
        same(scenario.get(asset.parent), schema)
        ? [asset]
        : [];
    });
}

/** One way from the provider's share to a mounted object. It stands for the share. */
interface Delivery extends Entity {
  readonly through: { readonly share: Entity; readonly recipient: Id; readonly asset: Id };
}

const deliveries: Selection = {
  label: "the provider's share and recipient",
  of(object, { scenario }) {
    const home = scenario.enclosing(object, 'metastore')?.id;
    return mountedShares(scenario, object).flatMap((share): (Delivery | Gap)[] => {
      const originals = originalsOf(scenario, object, share);
      if (originals.length === 0) return [gapIn(share, 'assets') ?? []].flat();
      return recipientsFor(scenario, share.parent, home).flatMap((recipient) =>
        originals.map((asset) => ({
          ...share,
          id: TRANSIENT,
          through: { share, recipient: recipient.id, asset: asset.id },
        })),
      );
    });
  },
};

function whyUndelivered(object: Entity, it: string, { scenario }: Setting): string {
  const [side, [share]] = [providerSide(scenario, object), mountedShares(scenario, object)];
  if (!side || !share)
    return `metastore ${side?.name} has no share "${scenario.enclosing(object, 'catalog')?.share ?? ''}"`;
  const home = scenario.enclosing(object, 'metastore');
  return recipientsFor(scenario, side.id, home?.id).length === 0
    ? `metastore ${side.name} has no recipient for metastore ${home?.name}`
    : `share ${share.name} holds no counterpart of ${it}`;
}

const throughOf = (delivery: Entity): Delivery['through'] => (delivery as Delivery).through;

/** Of an object that may be in a mounted share: the provider still delivers it. */
export const providerDelivers = when(
  'it is mounted from a metastore in the scenario',
  testOf(itsCatalog, testOf(itsProvider, isSet('metastore'))),
  all(
    anyOf(deliveries, 'a share and a recipient for this metastore', whyUndelivered),
    some(
      deliveries,
      using(
        (delivery, { scenario, args }) => {
          const { share, recipient, asset } = throughOf(delivery);
          return {
            workspace: undefined,
            compute: undefined,
            narrowed: false,
            metastore: scenario.get(share.parent),
            args: { recipient, asset, function: args.function },
          };
        },
        on({ label: 'the share', of: (delivery) => throughOf(delivery).share }, serves),
      ),
    ),
  ),
);

/** Of a provider. */
export const offersAShare = when(
  'the provider is in the scenario',
  isSet('metastore'),
  fact({
    rule: 'uc.action.mount-share',
    label: 'a share granted to this metastore',
    short: 'share granted',
    test(provider, { scenario }) {
      if (provider.metastore === undefined) return new Gap(provider, 'metastore');
      const recipients = recipientsFor(scenario, provider.metastore, provider.parent);
      const shares = scenario.children(provider.metastore, 'share');
      return (
        shares.some((share) => recipients.some(({ id }) => share.recipients?.includes(id))) ||
        (shares.map((share) => gapIn(share, 'recipients')).find(Boolean) ?? false)
      );
    },
    required: ({ it }) => `${it} must have granted a share to this metastore`,
    met: () => 'it has',
    unmet: ({ it }) => `${it} has granted no share to this metastore`,
  }),
);

const SHARED: Derivation<{ assets: ReadonlySet<Id>; holders: ReadonlyMap<Id, Id> }> = {
  build(scenario) {
    const holders = new Map<Id, Id>();
    const sharing = scenario.ofType('share', 'cleanRoom');
    for (const holder of sharing) {
      for (const asset of holder.assets ?? [])
        for (let at = scenario.get(asset); at.type !== 'metastore'; at = scenario.get(at.parent))
          holders.set(at.id, holder.id);
    }
    return { assets: new Set(sharing.flatMap((holder) => holder.assets ?? [])), holders };
  },
  outdatedBy: (before, after) =>
    before?.assets !== after?.assets || (!!before && !!after && before.parent !== after.parent),
};

/** The share or clean room that holds this object or something inside it. */
export const sharedIn = (scenario: Scenario, id: Id): Id | undefined =>
  scenario.derived(SHARED).holders.get(id);

const isAsset: Test = ({ id }, { scenario }) => scenario.derived(SHARED).assets.has(id);

const unshared = fact({
  rule: 'uc.action.drop',
  label: 'not being in a share or clean room',
  short: 'not shared',
  quiet: true,
  test: ({ id }, { scenario }) => sharedIn(scenario, id) === undefined,
  required: ({ it }) => `${it} must not be in a share or clean room`,
  unmet: ({ it, subject, setting, name }) =>
    `${name(sharedIn(setting.scenario, subject.id) as Id)} holds ${isAsset(subject, setting) ? '' : 'something inside '}${it}`,
  remedies: ({ id }, { scenario }) => [
    {
      kind: 'setting',
      apply: (editor) =>
        scenario
          .ofType('share', 'cleanRoom')
          .forEach((holder) =>
            holder.assets
              ?.filter((asset) =>
                [asset, scenario.get(asset).parent, scenario.get(scenario.get(asset).parent).parent].includes(
                  id,
                ),
              )
              .forEach((asset) => editor.unlink(holder.id, 'assets', asset)),
          ),
    },
  ],
  error: () => 'DELTA_SHARING_SECURABLE_DELETE_BLOCKED',
});

export const notShared = when(
  'it is itself in a share or clean room',
  isAsset,
  unshared,
  disputed('uc.drop.shared-inside', unshared, NOTHING_MORE),
);
