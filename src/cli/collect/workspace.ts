import { isBuiltInGroupName } from '../../import/build/principals';
import type { JsonObject } from '../../import/json/object';
import { ALL_LISTED, NO_ACCESS_CONTROL } from '../../import/snapshot/format';
import { OBJECT_NAMES, TOKENS_SETTING } from '../../model/api-names';
import type { WorkspaceObjectType } from '../../model/entity';
import { hasAccessSwitch } from '../../model/levels';
import { groupBy } from '../../model/maps';
import { TYPES } from '../../model/types';
import { addMembers, listPrincipals, type CallerIs } from './account';
import { allow, recordOf } from './allow-list';
import { attach, inParallel, markPartial, seenAs, type Collection, type Listing } from './collection';
import { HiveReader } from './hive';
import type { WorkspaceSite } from './sites';
import { PERMISSION, WORKSPACE_KINDS, type WorkspaceKind } from './workspace-kinds';

const IN_TREE = new Map<string, WorkspaceObjectType>([
  ['DIRECTORY', 'folder'],
  ['REPO', 'gitFolder'],
  ['NOTEBOOK', 'notebook'],
  ['FILE', 'file'],
]);
const TREE_ITEM = allow('object_type object_id path directory_info.is_git_folder');
const LESSER = {
  why: 'the caller is not a workspace admin',
  advice: 'Collect as an admin of the workspace.',
};

const LOOKALIKE = { why: 'its name differs from another only by a space at the end', advice: 'Rename it.' };

/** Names are read without such a space, so one would be given the other's permissions. */
function withoutLookalikes(items: readonly JsonObject[]): JsonObject[] {
  const alike = groupBy(items, (item) => item.text('path'));
  return items.filter((item) => {
    const path = item.text('path');
    return path === undefined || path === item.get('path') || alike.get(path)?.length === 1;
  });
}

const wordFor = (type: WorkspaceObjectType): string =>
  OBJECT_NAMES.find((each) => each.type === type)?.api[0] ?? type;

/** Reads one workspace's own principals, settings and objects. */
export class WorkspaceReader {
  readonly #lists: (Listing & { type: WorkspaceObjectType })[] = [];
  #isAdmin = false;
  /** What the permissions API has shown of access control. */
  readonly #switches = new Set<'on' | 'off'>();

  constructor(
    private readonly collection: Collection,
    private site: WorkspaceSite,
    private readonly workspace: JsonObject,
  ) {}

  async read(callerIs: CallerIs): Promise<void> {
    const { collection, workspace } = this;
    const admins = workspace
      .objects('permission_assignments')
      .filter((each) => each.texts('permissions').includes('ADMIN'))
      .flatMap(
        (each) => each.object('principal')?.text('user_name', 'group_name', 'service_principal_name') ?? [],
      );
    this.#isAdmin = this.site.groups.includes('admins') || (await callerIs(this.site, admins));
    const site = (this.site = seenAs(this.site, this.#isAdmin));
    if (!this.#isAdmin) collection.gap(site.name, 'what the caller cannot see or manage', LESSER);

    await Promise.all([
      this.#principals(),
      collection.extend(site, workspace, {
        what: 'the setting RestrictWorkspaceAdmins',
        path: '/api/2.0/settings/types/restrict_workspace_admins/names/default',
        keep: allow('restrict_workspace_admins.status'),
      }),
      this.#tokens(),
      inParallel(WORKSPACE_KINDS, (kind) => this.#objects(kind)),
      this.#tree(),
      collection.choices.hive && new HiveReader(collection, site, this.#isAdmin).read(workspace),
    ]);

    // An app's service principal is a member without being assigned.
    const lacksApps = this.#lists.some(({ type, whole, isAbsent }) => type === 'app' && !whole && !isAbsent);
    if (lacksApps && workspace.has('permission_assignments'))
      markPartial(workspace, 'permission_assignments');
    // With only some types switched off, the permissions of those stay unknown, which says as much.
    if (this.#switches.has('off') && !this.#switches.has('on')) workspace.set(NO_ACCESS_CONTROL, true);
    this.#joinFolders();
    for (const [type, lists] of groupBy(this.#lists, (list) => list.type)) {
      const records = lists.flatMap((list) => list.records);
      collection.lists.push({
        type,
        workspace: site.workspaceId,
        whole: this.#isAdmin && lists.every(({ whole }) => whole),
        records,
      });
    }
    if (this.#isAdmin && this.#lists.every(({ whole, isAbsent }) => whole || isAbsent))
      workspace.set(ALL_LISTED, true);
  }

  async #tokens(): Promise<void> {
    const { collection, site, workspace } = this;
    const [users] = await Promise.all([
      collection.list(site, {
        what: 'who may use tokens',
        path: '/api/2.0/permissions/authorization/tokens',
        key: 'access_control_list',
        keep: PERMISSION,
      }),
      collection.extend(site, workspace, {
        what: 'whether tokens are enabled',
        path: '/api/2.0/workspace-conf',
        parameters: { keys: TOKENS_SETTING },
        keep: (reply) =>
          recordOf({
            [TOKENS_SETTING]: reply.get(TOKENS_SETTING) === null ? 'true' : reply.text(TOKENS_SETTING),
          }),
      }),
    ]);
    attach(workspace, 'token_permissions', users, this.#isAdmin);
  }

  async #principals(): Promise<void> {
    const { collection, site, workspace } = this;
    const isAssigned = workspace.has('permission_assignments');
    const root = '/api/2.0/preview/scim/v2';
    const lists = await listPrincipals(collection, site, root);
    // The account has the members of its own groups, and its assignments are those of the two built-in ones.
    const isOwn = (group: JsonObject): boolean =>
      !isBuiltInGroupName(group.text('displayName') ?? '') &&
      group.object('meta')?.text('resourceType') === 'WorkspaceGroup';
    const groups = lists.group.records.filter((group) => !isAssigned || isOwn(group));
    await inParallel(groups, (group) => addMembers(collection, site, root, group));
    const members = new Set(
      groups.flatMap((group) => group.objects('members').map((each) => each.text('value'))),
    );
    const addsToAccount = (each: JsonObject): boolean =>
      each.objects('entitlements').length > 0 || each.get('active') === false || members.has(each.text('id'));
    for (const type of ['user', 'servicePrincipal', 'group'] as const) {
      const { whole } = lists[type];
      const records = lists[type].records.filter(
        (each) => !isAssigned || type === 'group' || addsToAccount(each),
      );
      // `users` shows who can enter, and not through which assigned groups.
      for (const each of records)
        if (each.has('members') && (!this.#isAdmin || each.text('displayName') === 'users'))
          markPartial(each, 'members');
      collection.lists.push({ type, workspace: site.workspaceId, whole: whole && this.#isAdmin, records });
    }
  }

  async #objects(kind: WorkspaceKind): Promise<void> {
    const { collection, site } = this;
    const { type, only = () => true } = kind;
    const { label } = TYPES[type];
    const listed = await collection.list(site, { ...kind, what: `the ${label} list` });
    const named = listed.records.filter((record) => record.text(kind.id, 'name'));
    const records = named.filter(only);
    this.#lists.push({
      ...listed,
      type,
      records,
      whole: listed.whole && named.length === listed.records.length,
    });
    await inParallel(records, async (record) => {
      const permissions = (): Promise<void> =>
        this.#permissions(type, record, record.text(kind.id), kind.permissions);
      const details = kind.details?.(record, encodeURIComponent(record.text(kind.id) ?? '')) ?? [];
      const extended = inParallel(details, async (call) => {
        const came = await collection.extend(site, record, { what: `${label} details`, ...call });
        if (!came && !call.excuses) markPartial(record, 'details');
      });
      // A model's id comes only with its details.
      await Promise.all([extended, record.has(kind.id) ? permissions() : extended.then(permissions)]);
      if (kind.id !== 'name' && kind.id !== 'id')
        record.set('id', record.get(kind.id) ?? null).delete(kind.id);
      if (kind.permissions === 'alertsv2') record.set('v2', true);
    });
  }

  async #permissions(
    type: WorkspaceObjectType,
    record: JsonObject,
    id: string | undefined,
    word = wordFor(type),
  ): Promise<void> {
    if (id === undefined) return;
    const request =
      type === 'secretScope'
        ? ({
            path: '/api/2.0/secrets/acls/list',
            parameters: { scope: id },
            key: 'items',
            keep: allow('principal permission'),
          } as const)
        : ({
            path: `/api/2.0/permissions/${word}/${encodeURIComponent(id)}`,
            key: 'access_control_list',
            keep: PERMISSION,
          } as const);
    const listed = await this.collection.list(this.site, {
      what: `${TYPES[type].label} permissions`,
      ...request,
    });
    attach(record, request.key, listed, this.#isAdmin);
    if (listed.whole && type !== 'secretScope') this.#switches.add('on');
    if (listed.isDisabled && hasAccessSwitch(type)) this.#switches.add('off');
  }

  async #tree(): Promise<void> {
    const { collection, site } = this;
    const found = new Map(
      [...IN_TREE.values()].map((type): [WorkspaceObjectType, JsonObject[]] => [type, []]),
    );
    const seen = new Set<string>();
    let whole = !collection.skips('folders', site);

    const visit = async (item: JsonObject): Promise<unknown> => {
      const [path, id, listedAs] = [
        item.text('path'),
        item.text('object_id'),
        IN_TREE.get(item.text('object_type') ?? ''),
      ];
      if (path === undefined) whole = false;
      if (!listedAs || path === undefined || seen.has(path)) return;
      seen.add(path);
      const record = recordOf({ id, path });
      found
        .get(item.object('directory_info')?.get('is_git_folder') === true ? 'gitFolder' : listedAs)
        ?.push(record);
      if (listedAs === 'notebook' || listedAs === 'file')
        return collection.skips('notebooks', site) || this.#permissions(listedAs, record, id);
      return Promise.all([this.#permissions(listedAs, record, id), open(path)]);
    };
    const open = async (path: string): Promise<void> => {
      const call = { what: 'what is in folders', parameters: { path }, key: 'objects', keep: TREE_ITEM };
      const listed = await collection.list(site, { ...call, path: '/api/2.0/workspace/list' });
      const items = withoutLookalikes(listed.records);
      const isAll = items.length === listed.records.length;
      if (!isAll) collection.gap(site.name, `something in folder ${path}`, LOOKALIKE);
      whole &&= listed.whole && isAll;
      await inParallel(items, visit);
    };
    if (whole) {
      const root = recordOf({ object_type: 'DIRECTORY', path: '/' });
      // Without the root's id, its entries still show on what is in it.
      const call = {
        what: 'the root folder',
        parameters: { path: '/' },
        keep: allow('object_id'),
        excuses: () => true,
      };
      await collection.extend(site, root, { ...call, path: '/api/2.0/workspace/get-status' });
      await visit(root);
    }
    const byPath = (a: JsonObject, b: JsonObject): number =>
      a.required('path') < b.required('path') ? -1 : 1;
    for (const [type, records] of found) this.#lists.push({ type, records: records.sort(byPath), whole });
  }

  /** Places what names its folder by id, and drops inherited entries that the folder's own permissions state. */
  #joinFolders(): void {
    const ofType = (...types: string[]): JsonObject[] =>
      this.#lists.flatMap(({ type, records }) => (types.length === 0 || types.includes(type) ? records : []));
    const folders = new Map(ofType('folder', 'gitFolder').map((folder) => [folder.text('id'), folder]));
    const folderAt = (reference = ''): JsonObject | undefined =>
      folders.get(/^\/?(?:directories|folders|repos)\/(.+)$/.exec(reference)?.[1] ?? '');
    const isStated = (permission: JsonObject): boolean =>
      permission.get('inherited') === true &&
      !!folderAt(permission.texts('inherited_from_object')[0])?.has('access_control_list');
    for (const record of ofType()) {
      const path = folderAt(record.text('parent'))?.text('path');
      if (path) record.set('parent_path', path);
      if (!record.has('access_control_list')) continue;
      const entries = record.objects('access_control_list').filter((entry) => {
        const left = entry.objects('all_permissions').filter((each) => !isStated(each));
        const isEmptied = left.length === 0 && entry.objects('all_permissions').length > 0;
        entry.set('all_permissions', left);
        return !isEmptied;
      });
      record.set('access_control_list', entries);
    }
  }
}
