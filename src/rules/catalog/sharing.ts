import { isUnknown, type Arguments, type Entity, type Id } from '../../model/entity';
import { Scenario } from '../../model/scenario';
import { isInSchema } from '../../model/types';
import { activeBy } from '../identity';
import { argument, gapIn, hasAny, isType, principalIn } from '../relatives';
import { byListing } from '../remedies';
import {
  all,
  any,
  as,
  disputed,
  fact,
  Gap,
  NOTHING_MORE,
  on,
  some,
  testing,
  using,
  when,
  type HandOver,
  type Requirement,
  type Selection,
  type Setting,
} from '../requirement';
import { unprotected } from './filters-and-masks';
import { amongListedShares } from './shared-assets';
import { canRead } from './uses';

export const ownerActive = disputed('uc.open.deleted-owner', activeBy('uc.open.deleted-owner'), NOTHING_MORE);

export const theAsset = argument('asset', 'the asset');
export const theRecipient = argument('recipient', 'the recipient');

export const theSharesOwner: HandOver = {
  rule: 'uc.action.recipient-read',
  label: "the share's owner",
  unseen: true,
  ...principalIn('owner'),
  why: ({ it, who }) => `${it} serves only what its owner, ${who}, can still read`,
  error: () => 'The requested object does not exist.',
};

const shareable = when(
  'it is a table',
  isType('table', 'materializedView'),
  unprotected('uc.abac.share', () => 'such a table cannot be shared'),
);

const holdsAsset = (share: Entity, asset: Entity): boolean | Gap =>
  share.assets?.some((id) => id === asset.id || id === asset.parent) || (gapIn(share, 'assets') ?? false);

// Whatever asks about a share puts both among the arguments first.
const recipientIn = (args: Arguments): Id => args.recipient as Id;
const assetIn = (args: Arguments): Id => args.asset as Id;

/** Of a share: it is granted to the recipient, holds the asset, and its owner can read that. */
export const serves = all(
  fact({
    rule: 'uc.action.grant-share',
    label: 'SELECT on the share for the recipient',
    short: 'share granted',
    test: testing(
      { own: ['recipients'], setting: ['args'] },
      (share, { args }) =>
        share.recipients?.some((id) => id === args.recipient) || (gapIn(share, 'recipients') ?? false),
    ),
    required: ({ it, name, setting }) => `${it} must be granted to ${name(recipientIn(setting.args))}`,
    met: () => 'the recipient has SELECT on the share',
    unmet: ({ it, name, setting }) => `${it} is not granted to ${name(recipientIn(setting.args))}`,
    remedies: (share, { args }) => [byListing('grant', share.id, 'recipients', recipientIn(args))],
    spoilers: (share, { args }) => [
      { kind: 'grant', apply: (editor) => editor.unlink(share.id, 'recipients', recipientIn(args)) },
    ],
  }),
  fact({
    rule: 'uc.action.recipient-read',
    label: 'the asset, or its schema, in the share',
    short: 'in the share',
    test: testing({ own: ['assets'], setting: ['args'] }, (share, { args, scenario }) =>
      holdsAsset(share, scenario.get(assetIn(args))),
    ),
    required: ({ it, name, setting }) => `${it} must hold ${name(assetIn(setting.args))}`,
    met: () => 'it is among the assets',
    unmet: ({ it, name, setting }) => `${name(assetIn(setting.args))} is not in ${it}`,
    remedies: (share, { args }) => [byListing('setting', share.id, 'assets', assetIn(args))],
    spoilers: (share, { args, scenario }) => [
      {
        kind: 'setting',
        apply: (editor) =>
          [assetIn(args), scenario.get(assetIn(args)).parent].forEach((id) =>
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
  types: ['share'],
  footprint: {
    own: ['id'],
    above: {},
    elsewhere: { share: ['name', 'assets', 'recipients'] },
    setting: ['args'],
  },
  of(asset, { scenario, args }) {
    const recipient = scenario.get(recipientIn(args));
    const closeness = (share: Entity): number =>
      Number(holdsAsset(share, asset) !== false) +
      2 * Number(share.recipients?.includes(recipient.id) || !!gapIn(share, 'recipients'));
    const sameSide = scenario.enclosing(asset, 'metastore')?.id === recipient.parent;
    return (sameSide ? scenario.children(recipient.parent, 'share') : [])
      .filter(closeness)
      .sort((a, b) => closeness(b) - closeness(a));
  },
};

export const anyOf = (
  selection: Selection,
  label: string,
  none: (subject: Entity, it: string, setting: Setting) => string,
): Requirement =>
  fact({
    rule: 'uc.action.recipient-read',
    label,
    quiet: true,
    test: hasAny(selection),
    required: ({ it }) => `${it} must be shared with the recipient`,
    unmet: ({ subject, it, setting }) => none(subject, it, setting),
  });

/** Of an asset, for the recipient among the arguments. */
export const recipientReads = amongListedShares(
  all(
    anyOf(
      relevantShares,
      'a share that concerns it',
      (_, it) => `no share holds ${it} or is granted to this recipient`,
    ),
    using(
      { own: ['id'], setting: ['args'] },
      (asset, { args }) => ({ args: { ...args, asset: asset.id } }),
      some(relevantShares, serves),
    ),
  ),
  any,
);

/** Everything that a share may deliver to a recipient. */
export function offeredTo(scenario: Scenario, recipient: Id): Entity[] {
  const assets = scenario.children(scenario.get(recipient).parent, 'share').flatMap((share) => {
    if (!share.recipients?.includes(recipient) && !isUnknown(share, 'recipients')) return [];
    const listed = isUnknown(share, 'assets') ? [share.parent] : (share.assets ?? []);
    return listed.flatMap((id) => [scenario.get(id), ...scenario.descendants(id)]);
  });
  return [...new Set(assets)].filter(({ type }) => isInSchema(type));
}
