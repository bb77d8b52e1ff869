import { ACCOUNT, type Entity } from '../../model/entity';
import type { Builder } from './builder';

/** The workspace's id, where its address has it: on Azure and Google Cloud, or as `?o=`. */
export function workspaceIdIn(host: string): string | undefined {
  const bare = host.replace(/^https:\/\//, '');
  return (/^adb-(\d+)\./.exec(bare) ?? /^(\d+)\.\d+\.gcp\./.exec(bare) ?? /[?&]o=(\d+)/.exec(bare))?.[1];
}

function workspaceAt({ scenario, report }: Builder, host: string): Entity | undefined {
  const id = workspaceIdIn(host);
  if (id === undefined || report.answer('workspace') !== undefined) return undefined;
  const all = scenario.children(ACCOUNT, 'workspace');
  const found = all.find(({ externalId }) => externalId === id);
  const [only, other] = all;
  if (!found && !other && only?.externalId !== undefined)
    report.unfollowed.guesses.add(
      `The host is that of workspace ${id}, which the estate lacks, so ${only.name} was tried. Choose the workspace.`,
    );
  return found;
}

/** Does some work in the scenario's workspace at this address, and in its metastore. What the user has chosen wins. */
export function* atHost<Result>(
  builder: Builder,
  host: string | undefined,
  work: Generator<void, Result>,
): Generator<void, Result> {
  const { workspaces, securables, report } = builder;
  const workspace = host === undefined ? undefined : workspaceAt(builder, host);
  if (!workspace) return yield* work;
  const metastore = report.answer('metastore') === undefined ? workspace.metastore : undefined;
  const next = (): IteratorResult<void, Result> =>
    metastore === undefined ? work.next() : securables.within(metastore, () => work.next());
  for (;;) {
    const step = workspaces.within(workspaces.named(workspace.name), next);
    if (step.done) return step.value;
    yield;
  }
}
