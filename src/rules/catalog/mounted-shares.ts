import type { Entity, Id } from '../../model/entity';
import { addTo } from '../../model/maps';
import { TRANSIENT } from '../../model/question';
import type { Scenario } from '../../model/scenario';
import { namespaceOf, SCHEMA_OBJECTS } from '../../model/types';
import { factsOn } from '../footprint';
import { field, gapIfUnset, gapIn, isSet, itsCatalog, namedBy, testOf } from '../relatives';
import {
  all,
  fact,
  Gap,
  on,
  some,
  testing,
  using,
  when,
  type Focus,
  type MadeUp,
  type Selection,
  type Setting,
} from '../requirement';
import { anyOf, serves } from './sharing';

const itsProvider = namedBy('provider', 'its provider');

/** The provider's metastore, where the catalog is mounted from one in the scenario. */
function providerSide(scenario: Scenario, object: Entity): Entity | undefined {
  return scenario.find(scenario.find(scenario.enclosing(object, 'catalog')?.provider)?.metastore);
}

function unknownSide(scenario: Scenario, object: Entity): Gap | undefined {
  const catalog = scenario.enclosing(object, 'catalog') as Entity;
  const provider = scenario.find(catalog.provider);
  return provider ? gapIfUnset(provider, 'metastore') : gapIn(catalog, 'provider');
}

const recipientsFor = (scenario: Scenario, side: Id, home: Id | undefined): Entity[] =>
  scenario.children(side, 'recipient').filter((recipient) => recipient.metastore === home);

/** A gap for each recipient that may also stand for the metastore. */
const unplacedRecipients = (scenario: Scenario, side: Id): Gap[] =>
  scenario.children(side, 'recipient').flatMap((recipient) => gapIfUnset(recipient, 'metastore') ?? []);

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

/** The provider's objects that a mounted one stands for, with a gap for each share that may hold more. */
export const mountedFrom = (scenario: Scenario, object: Entity): (Entity | Gap)[] =>
  mountedShares(scenario, object).flatMap<Entity | Gap>((share) => {
    const originals = originalsOf(scenario, object, share);
    return originals.length > 0 ? originals : (gapIn(share, 'assets') ?? []);
  });

/** By shared asset, the catalogs that mount a share of it which is granted to their metastore, or may be. */
export function mountsByAsset(scenario: Scenario): Map<Id, Entity[]> {
  const mounts = new Map<Id, Entity[]>();
  for (const catalog of scenario.idsOf('provider').length > 0 ? scenario.ofType('catalog') : [])
    for (const share of mountedShares(scenario, catalog)) {
      const isGranted =
        recipientsFor(scenario, share.parent, catalog.parent).some(
          ({ id }) => share.recipients?.includes(id) || gapIn(share, 'recipients'),
        ) || unplacedRecipients(scenario, share.parent).length > 0;
      for (const asset of (isGranted && share.assets) || []) addTo(mounts, asset, catalog);
    }
  return mounts;
}

/** One way from the provider's share to a mounted object. It stands for the share. */
interface Delivery extends MadeUp {
  readonly through: { readonly share: Id; readonly recipient: Id; readonly asset: Id };
}

const deliveries: Selection = {
  label: "the provider's share and recipient",
  types: ['delivery'],
  footprint: {
    own: ['name'],
    above: { schema: ['name'], catalog: ['provider', 'share'] },
    elsewhere: {
      ...factsOn(['schema', ...SCHEMA_OBJECTS], 'name'),
      provider: ['metastore'],
      recipient: ['name', 'metastore'],
      share: ['name', 'assets'],
      metastore: ['objects'],
    },
  },
  of(object, { scenario }) {
    const unplaced = unknownSide(scenario, object);
    if (unplaced) return [unplaced];
    const home = scenario.enclosing(object, 'metastore')?.id;
    const found = mountedShares(scenario, object).flatMap((share): (Delivery | Gap)[] => {
      const originals = originalsOf(scenario, object, share);
      if (originals.length === 0) return [gapIn(share, 'assets') ?? []].flat();
      const known = recipientsFor(scenario, share.parent, home).flatMap((recipient) =>
        originals.map((asset): Delivery => ({
          id: TRANSIENT,
          type: 'delivery',
          name: share.name,
          parent: share.parent,
          likeness: `${share.id} ${recipient.id} ${asset.id}`,
          through: { share: share.id, recipient: recipient.id, asset: asset.id },
        })),
      );
      return [...known, ...unplacedRecipients(scenario, share.parent)];
    });
    // The share, the recipient or the asset may be among what the provider does not list.
    const side = providerSide(scenario, object);
    const isOpen = found.length === 0 || scenario.enclosing(object, 'catalog')?.share === undefined;
    const unlisted = isOpen && side && gapIn(side, 'objects');
    return unlisted ? [...found, unlisted] : found;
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

const itsShare: Focus = {
  label: 'the share',
  types: ['share'],
  footprint: { own: ['id'] },
  of: (delivery, { scenario }) => scenario.get(throughOf(delivery).share),
};

const shareIsKnown = fact({
  rule: 'uc.action.recipient-read',
  label: 'knowing which share it mounts',
  quiet: true,
  test: field('share', () => true),
  required: ({ it }) => `${it} must mount a share that delivers it`,
});

/** Of an object that may be in a mounted share: the provider still delivers it. */
export const providerDelivers = when(
  'it is mounted from a metastore in the scenario',
  testOf(itsCatalog, testOf(itsProvider, isSet('metastore'))),
  all(
    anyOf(deliveries, 'a share and a recipient for this metastore', whyUndelivered),
    on(itsCatalog, shareIsKnown),
    some(
      deliveries,
      using(
        { own: ['id'], above: {}, setting: ['args'] },
        (delivery, { scenario, args }) => {
          const { recipient, asset } = throughOf(delivery);
          return {
            workspace: undefined,
            compute: undefined,
            narrowed: false,
            metastore: scenario.get(delivery.parent),
            args: { recipient, asset, function: args.function },
          };
        },
        on(itsShare, serves),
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
    test: testing(
      {
        own: ['metastore'],
        above: {},
        elsewhere: {
          recipient: ['name', 'metastore'],
          share: ['name', 'recipients'],
          metastore: ['objects'],
        },
      },
      (provider, { scenario }) => {
        if (provider.metastore === undefined) return new Gap(provider, 'metastore');
        const recipients = recipientsFor(scenario, provider.metastore, provider.parent);
        const shares = scenario.children(provider.metastore, 'share');
        return (
          shares.some((share) => recipients.some(({ id }) => share.recipients?.includes(id))) ||
          (shares.map((share) => gapIn(share, 'recipients')).find(Boolean) ??
            unplacedRecipients(scenario, provider.metastore)[0] ??
            gapIn(scenario.get(provider.metastore), 'objects') ??
            false)
        );
      },
    ),
    required: ({ it }) => `${it} must have granted a share to this metastore`,
    met: () => 'it has',
    unmet: ({ it }) => `${it} has granted no share to this metastore`,
  }),
);
