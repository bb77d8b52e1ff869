import { lacksLogin, loginOf, principalKind } from '../../../model/api-names';
import { ACCOUNT, type Entity, type Id } from '../../../model/entity';
import { cached } from '../../../model/maps';
import { fullName } from '../../../model/names';
import { isPrincipalType, TYPES } from '../../../model/types';
import { bindingsOver } from '../bindings';
import type { Change } from '../change';
import type { Remarks } from '../script';
import type { Labels } from '../steps';
import { resourceTypeOf } from './creatable';
import { RawHcl, hclBlock, type Attributes, type WrittenValue } from './hcl';

export type BlocksIfAny = readonly string[] | undefined;

export type WrittenName = string | RawHcl;

const STRING = new RawHcl('string');

/** How resources name things: by a reference to what is created here, by name, by a look-up, or by a variable. */
export class Configuration {
  readonly providers = new Map<string, string>();
  readonly variables = new Map<string, string>();
  readonly lookUps = new Map<string, string>();
  private readonly created = new Map<Id, string | false>();
  private readonly aliases = new Map<Id, string>();
  private readonly workspaces = new Map<Id, Entity>();

  constructor(
    readonly change: Change,
    readonly remarks: Remarks,
    private readonly labels: Labels,
  ) {}

  /** The type of the resource by which the change creates this entity, if it does. */
  createdAs(id: Id): string | undefined {
    const { original, edited } = this.change;
    if (original.find(id)) return undefined;
    return cached(this.created, id, () => resourceTypeOf(edited, edited.get(id)) ?? false) || undefined;
  }

  address(kind: string, on: Entity, part?: Entity | string): string {
    const words = (): string => `${this.words(on)} ${typeof part === 'object' ? part.name : (part ?? '')}`;
    const key = part === undefined ? on.id : [on.id, typeof part === 'object' ? part.id : part].join(' ');
    return `databricks_${kind}.${this.labels.of(kind, key, words)}`;
  }

  resource(address: string, provider: RawHcl, attributes: Attributes): string {
    return hclBlock(`resource "${address.replace('.', '" "')}"`, { provider, ...attributes });
  }

  /** Referring to a new resource makes Terraform create it first. */
  reference(id: Id, attribute?: string): RawHcl | undefined {
    const kind = this.change.undoing ? undefined : this.createdAs(id);
    return kind
      ? new RawHcl(this.address(kind, this.change.entity(id)) + (attribute ? `.${attribute}` : ''))
      : undefined;
  }

  /** A securable's full name, or a workspace object's path. */
  readonly name = (id: Id): WrittenName => {
    const entity = this.change.entity(id);
    if (entity.type === 'metastore') return this.id(entity);
    const isPath = ['folder', 'gitFolder', 'notebook', 'file'].includes(entity.type);
    const whole = fullName(this.change.home(id), entity);
    return this.reference(id, isPath ? 'path' : whole === entity.name ? 'name' : 'id') ?? whole;
  };

  readonly login = (id: Id): WrittenName => {
    const principal = this.change.entity(id);
    const attribute =
      principal.type === 'user'
        ? 'user_name'
        : principal.type === 'servicePrincipal'
          ? 'application_id'
          : 'display_name';
    return (
      this.reference(id, attribute) ??
      (lacksLogin(principal) ? this.variable(principal, 'application id') : loginOf(principal))
    );
  };

  id(entity: Entity, attribute = 'id'): WrittenName {
    const known = this.reference(entity.id, attribute) ?? entity.externalId;
    if (known) return known;
    if (!isPrincipalType(entity.type)) return this.variable(entity, 'id');
    const kind = principalKind(entity);
    const address = `data.${this.address(kind, entity)}`;
    const key =
      entity.type === 'user'
        ? 'user_name'
        : entity.type === 'servicePrincipal'
          ? 'application_id'
          : 'display_name';
    cached(this.lookUps, address, () =>
      hclBlock(`data "${address.slice('data.'.length).replace('.', '" "')}"`, {
        provider: this.providerFor(entity),
        [key]: this.login(entity.id),
      }),
    );
    return new RawHcl(`${address}.id`);
  }

  /** It has no default, so Terraform stops until it is given. */
  variable(about: Entity, what: string, more: Attributes = {}): RawHcl {
    const words =
      about.id === ACCOUNT
        ? 'account'
        : `${about.type === 'workspace' ? '' : TYPES[about.type].label} ${this.words(about)}`;
    const name = this.labels.of('var', `${about.id} ${what}`, `${words.slice(0, 50)} ${what}`);
    const description = `The ${what} of ${this.change.described(about)}`;
    cached(this.variables, name, () =>
      hclBlock(`variable "${name}"`, { description, type: STRING, ...more }),
    );
    return new RawHcl(`var.${name}`);
  }

  accountProvider(): RawHcl {
    return this.provider(this.change.after.account);
  }

  /** Most resources work only through a workspace, and a few only through the account. */
  providerFor(entity: Entity): RawHcl {
    const scenario = this.change.home(entity.id);
    const isCatalogued = scenario.enclosing(entity, 'metastore') || entity.type === 'governedTag';
    return this.provider(
      isCatalogued
        ? this.workspaceFor(entity)
        : (scenario.enclosing(entity, 'workspace') ?? scenario.account),
    );
  }

  /**
   * The workspace through which a securable is managed, or its metastore if that has none. The provider binds what it
   * isolates to its own workspace, read-write, so one that is bound so comes first.
   */
  workspaceFor(entity: Entity): Entity {
    const scenario = this.change.home(entity.id);
    const metastore = scenario.enclosing(entity, 'metastore') ?? scenario.ofType('metastore')[0];
    const [bound] = bindingsOver(scenario, entity);
    if (bound) return scenario.get(bound.to);
    return cached(
      this.workspaces,
      metastore?.id ?? ACCOUNT,
      () =>
        scenario.ofType('workspace').find((each) => each.metastore === metastore?.id) ??
        metastore ??
        scenario.account,
    );
  }

  /** Its own name where that can be an alias, as an import calls a workspace after it. */
  private aliasOf({ id, name }: Entity): string {
    if (id === ACCOUNT) return 'account';
    const rivals = this.change.edited.children(ACCOUNT, 'workspace');
    const isFree = name !== 'account' && rivals.every((other) => other.id === id || other.name !== name);
    // No plain name ends so.
    return isFree && /^[a-z](?:[\w-]*[a-z\d])?$/i.test(name)
      ? name
      : `${this.labels.of('provider', id, name)}_`;
  }

  private provider(target: Entity): RawHcl {
    const alias = cached(this.aliases, target.id, () => this.aliasOf(target));
    cached(this.providers, alias, () => {
      const own: Record<string, WrittenValue> =
        target.id === ACCOUNT
          ? { account_id: this.variable(target, 'id') }
          : target.type === 'workspace'
            ? { workspace_id: this.id(target) }
            : {};
      const host = this.variable(target, target.type === 'metastore' ? 'workspace host' : 'host');
      return hclBlock('provider "databricks"', { alias, host, ...own });
    });
    return new RawHcl(`databricks.${alias}`);
  }

  private words(entity: Entity): string {
    const scenario = this.change.home(entity.id);
    const container = scenario
      .lineage(entity)
      .slice(1)
      .find(({ type }) => type === 'workspace' || type === 'metastore');
    const isShared = container && scenario.idsOf(container.type).length > 1;
    return `${isShared ? container.name : ''} ${entity.id === ACCOUNT ? 'account' : fullName(scenario, entity)}`;
  }
}
