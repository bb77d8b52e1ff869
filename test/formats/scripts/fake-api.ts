import { execFileSync } from 'node:child_process';
import { Editor } from '../../../src/model/editor';
import { ACCOUNT, type Entity, type Id } from '../../../src/model/entity';
import { aclTypeOf, hasOwnerLevel, parseLevel } from '../../../src/model/levels';
import { builtInGroup, fullName } from '../../../src/model/names';
import { parsePrivilege } from '../../../src/model/privileges';
import type { Scenario } from '../../../src/model/scenario';

/** The arguments that a shell really passes, with a function standing in for the CLI. */
export function calls(script: string, env: Record<string, string> = {}) {
  const prelude = `databricks() { printf '%s\\0' "$@"; printf '\\n'; }\n`;
  const output = execFileSync('sh', ['-c', prelude + script], {
    env: { PATH: process.env.PATH, ...env },
    encoding: 'utf8',
    stdio: 'pipe',
  });
  return output
    .split('\0\n')
    .filter(Boolean)
    .map((line) => line.split('\0').map((word) => (word.startsWith('{') ? JSON.parse(word) : word)));
}

export class Refused extends Error {}

const refuse = (why: string): never => {
  throw new Refused(why);
};

/** The words of the API, written out here so that a slip in Grantlab's own table shows. */
const SECURABLES = {
  metastore: ['metastore'],
  catalog: ['catalog'],
  schema: ['schema'],
  table: ['table', 'view', 'materializedView', 'metricView', 'vectorIndex'],
  column: ['column'],
  volume: ['volume'],
  function: ['function', 'procedure', 'model'],
  registered_model: ['model'],
  storage_credential: ['storageCredential'],
  credential: ['serviceCredential'],
  external_location: ['externalLocation'],
  external_metadata: ['externalMetadata'],
  clean_room: ['cleanRoom'],
  connection: ['connection'],
  share: ['share'],
  provider: ['provider'],
  recipient: ['recipient'],
};
const PERMISSIONS = {
  directories: 'folder',
  repos: 'gitFolder',
  notebooks: 'notebook',
  files: 'file',
  queries: 'query',
  dashboards: 'dashboard',
  'dbsql-dashboards': 'legacyDashboard',
  genie: 'genieSpace',
  alerts: 'alert',
  experiments: 'experiment',
  clusters: 'cluster',
  'cluster-policies': 'clusterPolicy',
  'instance-pools': 'pool',
  warehouses: 'warehouse',
  jobs: 'job',
  pipelines: 'pipeline',
  apps: 'app',
  'serving-endpoints': 'servingEndpoint',
  'vector-search-endpoints': 'vectorSearchEndpoint',
  'registered-models': 'workspaceModel',
};
const POLICY_KINDS = {
  POLICY_TYPE_ROW_FILTER: 'rowFilter',
  POLICY_TYPE_COLUMN_MASK: 'columnMask',
  POLICY_TYPE_GRANT: 'grant',
  POLICY_TYPE_DENY: 'deny',
};

/** Databricks' REST API over a scenario, with what each call does beyond what it says. */
export class FakeApi {
  readonly editor: Editor;
  /** The workspace or metastore that calls go to. */
  place: Entity;

  constructor(estate: Scenario) {
    this.editor = new Editor(estate);
    this.place = estate.account;
  }

  get scenario() {
    return this.editor.scenario;
  }

  find(word: string, name: string): Entity | undefined {
    const { scenario, place } = this;
    const types =
      SECURABLES[word.toLowerCase().replaceAll('-', '_').replace(/s$/, '')] ??
      refuse(`No such type: ${word}`);
    if (types[0] === 'metastore')
      return scenario.ofType('metastore').find(({ externalId }) => externalId === name);
    const metastore = place.type === 'metastore' ? place.id : place.metastore;
    const cut = name.lastIndexOf('.');
    if (types[0] === 'column') {
      const table = this.securable('table', name.slice(0, cut));
      return (
        scenario.child(table.id, 'column', name.slice(cut + 1)) ??
        this.editor.create('column', table.id, name.slice(cut + 1))
      );
    }
    return scenario
      .ofType(...types)
      .find(
        (each) =>
          fullName(scenario, each) === name && scenario.enclosing(each, 'metastore')?.id === metastore,
      );
  }

  securable(word: string, name: string) {
    return this.find(word, name) ?? refuse(`No ${word} ${name}`);
  }

  /** What is isolated is changed only from a workspace that is bound to it. One with none is taken to be reached. */
  reached(word: string, name: string) {
    const { scenario, place } = this;
    const object = this.securable(word, name);
    const { bindings = [], parent } = scenario.enclosing(object, 'catalog') ?? object;
    const bound = bindings.filter(
      ({ to, rights }) => rights[0] === 'read-write' && scenario.get(to).metastore === parent,
    );
    return bound.length === 0 || bound.some(({ to }) => to === place.id) ? object : refuse('It is not bound');
  }

  inWorkspace(type, is: (entity: Entity) => boolean) {
    return (
      this.scenario
        .ofType(type)
        .find((each) => this.scenario.enclosing(each, 'workspace')?.id === this.place.id && is(each)) ??
      refuse(`No such ${type}`)
    );
  }

  byId(id: string | number) {
    return this.scenario.all().find(({ externalId }) => externalId === String(id)) ?? refuse(`No id ${id}`);
  }

  /** A service principal goes only by its application id. */
  principal(login: string, local = false): Id {
    const { scenario } = this;
    const found =
      (local ? scenario.child(this.place.id, 'localGroup', login) : undefined) ??
      scenario
        .ofType('user', 'group', 'servicePrincipal')
        .find((each) => (each.type === 'servicePrincipal' ? each.applicationId : each.name) === login);
    return found?.id ?? refuse(`No principal ${login}`);
  }

  /** Adds come first, so that revoking ALL PRIVILEGES in the same call takes them too. */
  changeGrants(object: Entity, principal: string, add: string[] = [], remove: string[] = []) {
    const { editor } = this;
    if (object.type === 'share')
      return editor[add.length > 0 ? 'link' : 'unlink'](
        object.id,
        'recipients',
        this.securable('recipient', principal).id,
      );
    const to = this.principal(principal);
    const others = (this.scenario.get(object.id).otherRights ?? []).filter(
      (each) => each.to !== to || !(remove.includes(each.right) || remove.includes('ALL_PRIVILEGES')),
    );
    for (const word of add) {
      const privilege = parsePrivilege(word);
      if (privilege) editor.give(object.id, 'grants', to, privilege);
      else if (!others.some((each) => each.to === to && each.right === word))
        others.push({ to, right: word });
    }
    editor.set(object.id, 'otherRights', others.length > 0 ? others : undefined);
    for (const privilege of remove.flatMap((word) => parsePrivilege(word) ?? []))
      editor.revoke(object.id, to, privilege);
  }

  permitted(word: string, id: string) {
    const type = PERMISSIONS[word] ?? refuse(`No such type: ${word}`);
    if (id === 'root') return this.inWorkspace('rootAcl', ({ name }) => name === type);
    return this.inWorkspace(
      type,
      (each) => (type === 'app' ? each.name : each.name === '' ? '0' : each.externalId) === id,
    );
  }

  /** Setting the list also removes what the creator holds, and a job, pipeline or warehouse must keep an owner. */
  permit(object: Entity, list, replaces: boolean) {
    const { editor } = this;
    if (replaces && hasOwnerLevel(object.type) && !list.some((each) => each.permission_level === 'IS_OWNER'))
      refuse('It needs an owner');
    if (replaces)
      for (const key of ['acl', 'otherRights', 'creator'] as const) editor.set(object.id, key, undefined);
    for (const { user_name, group_name, service_principal_name, permission_level: right } of list) {
      const to = this.principal(user_name ?? group_name ?? service_principal_name, group_name !== undefined);
      const level = parseLevel(aclTypeOf(object)!, right);
      if (level) editor.give(object.id, 'acl', to, level);
      else
        editor.set(object.id, 'otherRights', [
          ...(this.scenario.get(object.id).otherRights ?? []),
          { to, right },
        ]);
    }
  }

  assign(workspace: Entity, principal: Id, role?: string) {
    this.editor[role === 'ADMIN' ? 'link' : 'unlink'](workspace.id, 'admins', principal);
    this.editor[role === 'USER' ? 'link' : 'unlink'](workspace.id, 'members', principal);
  }

  entitle(principal: Id, right, adding: boolean) {
    const { id, entitlements } = this.scenario.get(this.place.id);
    if (!entitlements)
      this.editor.give(id, 'entitlements', builtInGroup(this.scenario, id, 'users').id, 'workspace-access');
    this.editor[adding ? 'give' : 'take'](id, 'entitlements', principal, right);
  }

  bind(object: Entity, workspace: string | number, type?: string) {
    const { bindings, workspaceCatalog } = this.scenario.get(object.id);
    if (!bindings && workspaceCatalog === undefined) refuse('It is not isolated');
    const to = this.byId(workspace).id;
    this.editor.give(
      object.id,
      'bindings',
      to,
      type === 'BINDING_TYPE_READ_ONLY' ? 'read-only' : 'read-write',
    );
    if (!type) this.editor.take(object.id, 'bindings', to);
  }

  create(type: string, body) {
    const parts = [body.catalog_name, body.schema_name].filter(Boolean);
    if (this.find(type, [...parts, body.name].join('.'))) refuse('It exists');
    const parent =
      parts.length > 0
        ? this.securable(['catalog', 'schema'][parts.length - 1], parts.join('.')).id
        : (this.place.metastore ?? this.place.id);
    return this.editor.create(type as never, parent, body.name);
  }

  writePolicy(policy: Id, body, keys: string[]) {
    const call = body.row_filter ?? body.column_mask;
    const [first, ...others] = body.match_columns ?? [];
    const principals = (names) => names?.map((name) => this.principal(name));
    const called = {
      function: call && this.securable('function', call.function_name).id,
      using: call?.using?.map(({ alias, constant }) => ({ column: alias, constant })),
    };
    const fields = {
      policy_type: { kind: POLICY_KINDS[body.policy_type] },
      for_securable_type: { for: body.deny && body.for_securable_type.toLowerCase() },
      to_principals: { to: principals(body.to_principals) },
      except_principals: { except: principals(body.except_principals) },
      when_condition: { when: body.when_condition },
      match_columns: { columns: first?.condition, alsoColumns: others.length > 0 ? others : undefined },
      row_filter: called,
      column_mask: called,
    };
    for (const key of keys)
      for (const [field, value] of Object.entries(fields[key] ?? {}))
        this.editor.set(policy, field as never, value as never);
  }

  createPolicy(body) {
    if (body.policy_type === 'POLICY_TYPE_DENY' && !body.deny) refuse('It denies nothing');
    const holder = this.reached(body.on_securable_type, body.on_securable_fullname);
    if (this.scenario.child(holder.id, 'policy', body.name)?.to?.length) refuse('It exists');
    const { id } =
      this.scenario.child(holder.id, 'policy', body.name) ??
      this.editor.create('policy', holder.id, body.name);
    this.writePolicy(id, body, Object.keys(body));
    return id;
  }

  private share(share: Entity, { action, data_object: object }) {
    const word = {
      SCHEMA: 'schema',
      VOLUME: 'volume',
      MODEL: 'function',
      FUNCTION: 'function',
      PROCEDURE: 'function',
    }[object.data_object_type];
    const { id: to, streaming } = this.securable(word ?? 'table', object.name);
    if (!!streaming !== (object.data_object_type === 'STREAMING_TABLE')) refuse('Wrong type');
    if (action === 'ADD' && this.scenario.get(share.id).assets?.includes(to)) refuse('It is shared');
    this.editor[action === 'ADD' ? 'link' : 'unlink'](share.id, 'assets', to);
    const partitions = object.partitions?.map(({ values }) => ({
      values: values.map((each) => ({
        column: each.name,
        like: each.op === 'LIKE' || undefined,
        value: each.value,
        recipientProperty: each.recipient_property_key,
      })),
    }));
    const offer = {
      to,
      alias: object.shared_as,
      comment: object.comment,
      history: object.history_data_sharing_status === 'ENABLED',
      partitions,
    };
    const others = this.scenario.get(share.id).sharedAs?.filter((each) => each.to !== to) ?? [];
    this.editor.set(share.id, 'sharedAs', action === 'ADD' ? [...others, offer] : others);
  }

  private update(object: Entity, body) {
    const { editor } = this;
    if (body.owner)
      editor.set(object.id, object.type === 'metastore' ? 'admin' : 'owner', this.principal(body.owner));
    if ('read_only' in body) editor.set(object.id, 'readOnly', body.read_only);
    if ('external_access_enabled' in body)
      editor.set(object.id, 'externalAccess', body.external_access_enabled);
    if (body.isolation_mode)
      editor.set(
        object.id,
        'bindings',
        body.isolation_mode.endsWith('OPEN') ? undefined : (object.bindings ?? []),
      );
    for (const update of body.updates ?? []) this.share(object, update);
  }

  private patch(principal: Entity, { op, path, value }) {
    const [, list, removed] = /^(\w+)(?:\[value eq "(.*)"\])?$/.exec(path)!;
    const [item, verb] = [removed ?? value[0]?.value, op === 'add' ? 'link' : 'unlink'];
    if (list === 'active') this.editor.set(principal.id, 'active', item === 'true' ? undefined : false);
    else if (list === 'roles') this.editor[verb](ACCOUNT, 'admins', principal.id);
    else if (list === 'members') this.editor[verb](principal.id, 'members', this.byId(item).id);
    else this.entitle(principal.id, item, op === 'add');
  }

  private permitTokens(list) {
    for (const { permission_level, ...who } of list)
      if (permission_level === 'CAN_USE')
        this.editor.link(this.place.id, 'tokenUsers', this.principal(Object.values<string>(who)[0], true));
  }

  /** One command of the CLI. */
  run(words) {
    const { editor, scenario } = this;
    const option = (name: string) =>
      words.includes(name) ? words.splice(words.indexOf(name), 2)[1] : undefined;
    const [body, mask] = [option('--json'), option('--update-mask')];
    const atAccount = words[0] === 'account' && words.shift();
    if (!!atAccount !== (this.place.id === ACCOUNT))
      throw new Error(`${words.join(' ')} is sent to ${this.place.type}`);
    const [group, verb, ...given] = words.filter((word) => word !== '--');
    // The CLI escapes only a tag's key, and sends a scope and its principal in the body.
    const [a, b, c] = given.map((word, at) =>
      group === 'secrets' || (group.startsWith('entity') && at === 2)
        ? word
        : decodeURIComponent(word.split(/[#?]/)[0]),
    );
    const policy = () => scenario.child(this.securable(a, b).id, 'policy', c) ?? refuse('No such policy');
    const scope = () => this.inWorkspace('secretScope', ({ name }) => name === a).id;
    const tag = (type, name, key, value, exists) => {
      const object = this.reached(type, name);
      if (!!object.tags?.some(([each]) => each === key) !== exists) refuse('The tag is not as expected');
      editor.tag(object.id, key, value);
    };
    const named = {
      'grants update': () =>
        body.changes.forEach((each) =>
          this.changeGrants(this.reached(a, b), each.principal, each.add, each.remove),
        ),
      'shares update-permissions': () =>
        body.changes.forEach((each) =>
          this.changeGrants(this.securable('share', a), each.principal, each.add),
        ),
      'permissions set': () => this.permit(this.permitted(a, b), body.access_control_list, true),
      'permissions update': () => this.permit(this.permitted(a, b), body.access_control_list, false),
      'secrets put-acl': () => editor.give(scope(), 'acl', this.principal(b, true), c),
      'secrets delete-acl': () => editor.take(scope(), 'acl', this.principal(b, true)),
      'workspace-bindings update-bindings': () => {
        for (const each of body.add ?? [])
          this.bind(this.securable(a, b), each.workspace_id, each.binding_type);
        for (const each of body.remove ?? []) this.bind(this.securable(a, b), each.workspace_id);
      },
      'workspace-assignment update': () => this.assign(this.byId(a), this.byId(b).id, body.permissions[0]),
      'workspace-assignment delete': () => this.assign(this.byId(a), this.byId(b).id),
      'entity-tag-assignments create': () =>
        tag(body.entity_type, body.entity_name, body.tag_key, body.tag_value, false),
      'entity-tag-assignments update': () => tag(a, b, c, body.tag_value, true),
      'entity-tag-assignments delete': () => tag(a, b, c, undefined, true),
      'policies create-policy': () => this.createPolicy({ ...body, deny: undefined }),
      'api post': () =>
        a.endsWith('/unity-catalog/policies') ? this.createPolicy(body) : refuse('No such path'),
      'policies update-policy': () => {
        const { id } = policy();
        if (body.name) editor.rename(id, body.name);
        this.writePolicy(id, body, mask.split(','));
      },
      'policies delete-policy': () => editor.remove(policy().id),
      'jobs update': () =>
        editor.set(
          this.byId(body.job_id).id,
          'runAs',
          this.principal(Object.values<string>(body.new_settings.run_as)[0]),
        ),
      'apps create-update': () =>
        editor.set(
          this.inWorkspace('app', ({ name }) => name === a).id,
          'scopes',
          body.app[body.update_mask],
        ),
      'token-management update-permissions': () => this.permitTokens(body.access_control_list),
      'token-management set-permissions': () => {
        editor.set(this.place.id, 'tokenUsers', undefined);
        this.permitTokens(body.access_control_list);
      },
      'workspace-conf set-status': () =>
        editor.set(this.place.id, 'tokensEnabled', body.enableTokensConfig === 'true'),
      'users create': () => editor.create('user', ACCOUNT, body.userName, { externalId: body.userName }),
      'users delete': () => editor.remove(this.byId(a).id),
    }[`${group} ${verb}`];
    if (named) named();
    else if (verb === 'patch') body.Operations.forEach((operation) => this.patch(this.byId(a), operation));
    else if (verb.startsWith('update')) this.update(this.reached(group, a), body);
    else if (verb === 'create') this.create(group.slice(0, -1), body);
    else if (verb !== 'delete') throw new Error(`No such command: ${words.join(' ')}`);
    else if (scenario.hasChildren(this.securable(group, a).id)) refuse('It is not empty');
    else editor.remove(this.securable(group, a).id);
  }
}

/** Runs a script as a person would, who sets what it asks for. It stops at the first error. */
export function runCli(estate: Scenario, script: string, afterEach?: (now: Scenario) => void) {
  const api = new FakeApi(estate);
  const asked = [
    ...script.matchAll(/^# Set (\w+) to (?:a CLI profile for (.*?)|the id of user (\w+).*?)\.$/gm),
  ];
  const env = Object.fromEntries(asked.map(([, name, place, user]) => [name, place ?? user]));
  const only = /^# Use a profile for (.*)\.$/m.exec(script)?.[1];
  const [first, second] = estate.ofType('workspace');
  const hasOneWay = !second && first?.metastore !== undefined;
  const placeOf = (words, text = '') => {
    const [, type, name] = /(workspace|metastore) (\w+)$/.exec(text) ?? [];
    const catalogued =
      !/^(permissions|secrets|apps|token-management|workspace-conf|jobs|groups|users|service-principals)$/.test(
        words[0],
      );
    return type
      ? estate.child(ACCOUNT, type as never, name)!
      : text
        ? estate.account
        : estate.ofType(catalogued && !hasOneWay ? 'metastore' : 'workspace')[0];
  };
  try {
    for (const words of /^databricks/m.test(script) ? calls(script, env) : []) {
      const profile = words.includes('--profile') ? words.splice(words.indexOf('--profile'), 2)[1] : only;
      api.place = placeOf(words, profile);
      api.run(words);
      afterEach?.(api.scenario.fork());
    }
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return { estate: api.scenario, failure: error.message };
  }
  return { estate: api.scenario };
}
