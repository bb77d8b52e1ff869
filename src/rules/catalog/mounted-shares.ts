import type { Entity, Id } from '../../model/entity';
import { TRANSIENT } from '../../model/question';
import type { Scenario } from '../../model/scenario';
import { namespaceOf } from '../../model/types';
import { gapIn, isSet, itsCatalog, namedBy, testOf } from '../relatives';
import { all, fact, Gap, on, some, using, when, type Selection, type Setting } from '../requirement';
import { anyOf, serves } from './sharing';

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
