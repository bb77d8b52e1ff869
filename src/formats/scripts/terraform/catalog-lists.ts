import { apiWord, bindingType, isolationMode, SECURABLE_NAMES } from '../../../model/api-names';
import type { Entity } from '../../../model/entity';
import { managerName } from '../../../model/managers';
import { fullName } from '../../../model/names';
import { entryDeltas, listDeltas, otherRightsOf, sweptButKept, tagDeltas, type Delta } from '../deltas';
import { managerOf } from '../managers';
import type { Configuration, BlocksIfAny } from './configuration';
import { accessDependencies } from './dependencies';
import { amend, cliLookUp, existed, idText, instruction, knowsList, writeTie } from './edits';
import { block, Blocks, RawHcl, hclText } from './hcl';

export function grants(config: Configuration, delta: Delta): BlocksIfAny {
  const { change, is } = delta;
  const { api, grant: argument } = SECURABLE_NAMES[is.type] ?? {};
  if (!api || !argument) return undefined;
  const privileges = (to: Entity['id'], rights: readonly string[]): string[] => [
    ...rights.map(apiWord),
    ...otherRightsOf(is, to),
  ];
  const [isKnown, manager] = [knowsList(config, is, 'grants'), managerOf(change, is.id, 'grants')];
  // This resource revokes whatever it does not list, so it is only for what the same script creates.
  if (isKnown && config.createdAs(is.id) && is.type !== 'metastore') {
    const address = config.address('grants', is);
    if (change.undoing) return [instruction(`Delete ${address}.`)];
    const holders = new Map([
      ...(is.otherRights ?? []).map(({ to }) => [to, []] as const),
      ...(is.grants ?? []).map(({ to, rights }) => [to, rights] as const),
    ]);
    const grant = new Blocks(
      [...holders].map(([to, rights]) => ({
        principal: config.login(to),
        privileges: privileges(to, rights),
      })),
    );
    return holders.size > 0
      ? [
          config.resource(address, config.providerFor(is), {
            [argument]: config.name(is.id),
            ...accessDependencies(config, is),
            grant,
          }),
        ]
      : [];
  }
  const list = cliLookUp(
    'grants get',
    api,
    is.type === 'metastore' ? idText(is) : fullName(change.home(is.id), is),
  );
  return entryDeltas(delta).map((entry) => {
    const { to, rights } = entry;
    const kept = privileges(to.id, rights);
    // The provider revokes only what it no longer lists, and does not grant again what that takes with it.
    if (
      sweptButKept(entry).length > 0 ||
      (entry.removed.includes('ALL PRIVILEGES') && kept.length > rights.length)
    ) {
      const place = managerOf(change, is.id, 'grants', to.id);
      const then = `Make the change with SQL or the CLI, then list ${kept.join(', ')} in ${place ? managerName(place) : 'its resource'}.`;
      return config.remarks.hold(is, {
        why: `Terraform would revoke from ${to.name} all that ALL PRIVILEGES covers. ${then}`,
        lookUp: list,
      });
    }
    if (manager?.tool === 'terraform' && kept.length > 0)
      return instruction(
        `In ${managerName(manager)}, ${existed(entry) ? `change the block for ${to.name} to` : 'add'}:`,
        {
          grant: block({ principal: config.login(to.id), privileges: kept }),
        },
      );
    return writeTie(config, delta, {
      kind: 'grant',
      part: to,
      provider: () => config.providerFor(is),
      identity: () => ({
        [argument]: config.name(is.id),
        principal: config.login(to.id),
        ...accessDependencies(config, is),
      }),
      value: kept.length > 0 ? { privileges: kept } : undefined,
      existed: existed(entry),
      doubt: !isKnown && {
        why: `The resource revokes whatever else ${to.name} holds here, which is not known.`,
        lookUp: list,
      },
      lookUp: list,
    });
  });
}

export const recipients = (config: Configuration, delta: Delta): BlocksIfAny =>
  listDeltas(delta).map(({ item, added }) =>
    writeTie(config, delta, {
      kind: 'grant',
      part: item,
      provider: () => config.providerFor(delta.is),
      identity: () => ({
        share: config.name(delta.is.id),
        principal: config.name(item.id),
        ...accessDependencies(config, delta.is),
      }),
      value: added ? { privileges: ['SELECT'] } : undefined,
      existed: !added,
      lookUp: cliLookUp('shares share-permissions', delta.is.name),
    }),
  );

export function tags(config: Configuration, delta: Delta): BlocksIfAny {
  const { change, is } = delta;
  const type = is.type === 'column' ? 'columns' : SECURABLE_NAMES[is.type]?.tagged;
  if (!type) return undefined;
  const scenario = change.home(is.id);
  const table = is.type === 'column' ? config.reference(is.parent, 'id') : undefined;
  return tagDeltas(delta).map(({ tag, old, value }) => {
    const governed = scenario.child(scenario.account.id, 'governedTag', tag);
    return writeTie(config, delta, {
      kind: 'entity_tag_assignment',
      part: tag,
      provider: () => config.providerFor(is),
      identity: () => ({
        entity_type: type,
        entity_name: table ? new RawHcl(`"\${${table.text}}.${hclText(is.name)}"`) : config.name(is.id),
        tag_key: (governed && config.reference(governed.id, 'tag_key')) ?? tag,
      }),
      value: value === undefined ? undefined : { tag_value: value || undefined },
      existed: old !== undefined,
      lookUp: cliLookUp('entity-tag-assignments list', type, fullName(scenario, is)),
    });
  });
}

export function bindings(config: Configuration, delta: Delta): BlocksIfAny {
  const { change, was, is } = delta;
  const { api = '', resource } = SECURABLE_NAMES[is.type] ?? {};
  const list = cliLookUp('workspace-bindings get-bindings', api, is.name);
  const [mode, isCreated] = [isolationMode(is), config.createdAs(is.id) !== undefined];
  const through = config.workspaceFor(is);
  const isExact =
    mode.endsWith('OPEN') ||
    is.workspaceCatalog !== undefined ||
    !!is.bindings?.some(({ to, rights }) => to === through.id && rights[0] === 'read-write');
  const texts: string[] = [];
  if (isCreated && !isExact)
    config.remarks.omit(
      'Isolation without a read-write binding (the provider adds one for its own workspace) of',
      is,
    );
  if (!isCreated && isolationMode(was) !== mode) {
    const why =
      !change.knew(is.id, 'bindings') && !change.original.find(is.id)?.bindings
        ? 'It is not known whether it is open to every workspace.'
        : !isExact && 'Terraform would also bind its own workspace, read-write. Use the CLI.';
    if (why) return [config.remarks.hold(is, { why, lookUp: list })];
    const provider = mode.endsWith('OPEN') ? undefined : config.providerFor(is);
    const verb = provider ? `set this provider, as it binds its own workspace read-write` : 'set';
    texts.push(...(amend(config, is, resource, { provider, isolation_mode: mode }, verb) ?? []));
  }
  for (const entry of entryDeltas(delta))
    texts.push(
      writeTie(config, delta, {
        kind: 'workspace_binding',
        part: entry.to,
        provider: () => config.providerFor(is),
        identity: () => ({
          securable_type: api,
          securable_name: config.name(is.id),
          workspace_id: config.id(entry.to),
          // Policies and tags are set through that one.
          ...(entry.to.id === through.id ? {} : accessDependencies(config, is)),
        }),
        value: entry.rights[0] && { binding_type: bindingType(entry.rights[0]) },
        existed: existed(entry),
        lookUp: list,
      }),
    );
  return texts;
}
