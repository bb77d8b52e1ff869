import { ACCOUNT, type Id } from '../../model/entity';
import { isPlannedId } from '../../model/marks';
import type { Builder } from '../build/builder';
import type { Resource } from './resources';

/** A workspace that a resource names only in passing. The first such id goes to a sole workspace that has none. */
export function workspaceWithId(builder: Builder, externalId: string): Id {
  const all = builder.scenario.children(ACCOUNT, 'workspace');
  if (isPlannedId(externalId) || all.length > 1 || all[0]?.externalId !== undefined)
    return builder.workspaces.withId(externalId);
  const id = builder.workspaces.current();
  builder.editor.set(id, 'externalId', externalId);
  return id;
}

/** Runs what a resource says in the workspace and metastore that its provider works in, where that is known. */
export function inItsWorkspace<T>(builder: Builder, resource: Resource, facts: () => T): T {
  const { workspaces, securables, scenario } = builder;
  const { metastore: name, ...rest } = resource;
  if (name !== undefined) {
    const metastore = scenario.child(ACCOUNT, 'metastore', name) ?? builder.add('metastore', ACCOUNT, name);
    return securables.within(metastore.id, () => inItsWorkspace(builder, rest, facts));
  }
  const id = resource.values.object('provider_config')?.text('workspace_id');
  return id === undefined ? facts() : workspaces.within(workspaceWithId(builder, id), facts);
}

/** Code has no id to find its workspace by. A sole one is taken for the estate's sole one, and the user can say otherwise. */
export function nameOfPlanned(builder: Builder, { values, isData, isOnlyWorkspace }: Resource): string {
  const name = values.text('workspace_name') ?? 'workspace';
  const choices = builder.base.children(ACCOUNT, 'workspace').map((each) => each.name);
  const hint = 'The one that the code means. A new name adds one.';
  const id = values.text('workspace_id') ?? '';
  const given = isData ? builder.report.answer('workspace') : undefined;
  const query = isOnlyWorkspace
    ? { key: 'workspace', label: 'Workspace', fallback: choices.length === 1 ? (choices[0] ?? name) : name }
    : {
        key: `workspace:${id === '' || isPlannedId(id) ? name : id}`,
        label: `Workspace ${name}`,
        fallback: given ?? name,
      };
  const meant = builder.report.ask({ ...query, choices, hint });
  if (!isData) return meant;
  if ((given ?? builder.report.answer(query.key)) === undefined) builder.workspaces.doubtNew(meant, id);
  else builder.workspaces.doubtChosen(meant);
  return meant;
}
