import type { Engine } from '../../engine/engine';
import { and, or, type Crowd } from '../../engine/evaluate/crowd';
import type { ActionName } from '../../model/action-names';
import { ACCOUNT, ACCOUNT_USERS, type Entity, type Id } from '../../model/entity';
import { addTo, cached, groupBy } from '../../model/maps';
import { builtInGroup, described, folderNames, fullName, isSharedFolder } from '../../model/names';
import { TYPES } from '../../model/types';
import { someOf } from '../../model/wording';
import { gapIfUnset } from '../../rules/relatives';
import { NO } from '../../rules/requirement';
import { codeOf } from '../escalation/steps';
import { runAsOf } from '../health';
import { carefulCure, cure, peopleOnlyIn, type Finder, type Finding } from './finding';

const crowdOf = (engine: Engine, action: ActionName, { id }: Entity): Crowd =>
  engine.whoCan({ action, object: id }).crowd;

/** Something on which an identity has rights that the workspace's members do not all have. */
function privilegeOf({ scenario, membership }: Engine, identity: Id, workspace: Id): string | undefined {
  const users = builtInGroup(scenario, workspace, 'users').id;
  for (const holder of membership.ancestry(identity).keys()) {
    if (holder === users || holder === ACCOUNT_USERS) continue;
    const { implicit, name, parent } = scenario.get(holder);
    if (implicit && name === 'admins') return `is an admin of ${described(scenario, scenario.get(parent))}`;
    for (const id of scenario.mentions(holder)) {
      const entity = scenario.get(id);
      if (id === ACCOUNT) return 'is an account admin';
      if (entity.type === 'secretScope' || (TYPES[entity.type].family === 'securable' && !entity.exempts))
        return `has rights on ${described(scenario, entity)}`;
    }
  }
  return undefined;
}

interface JobRun {
  readonly job: Entity;
  readonly identity: Id;
  readonly privilege: string;
}

function sharedCodeFinding(
  engine: Engine,
  code: Entity,
  [run, ...others]: readonly [JobRun, ...JobRun[]],
  identities: readonly Id[],
): Finding {
  const { scenario } = engine;
  const { job, identity, privilege } = run;
  const who = scenario.get(identity).name;
  const folder = ['/Jobs', ...folderNames(fullName(scenario, code)).slice(1, -1)].join('/');
  return {
    kind: 'shared-code',
    entity: code,
    principal: identity,
    describe: () => ({
      title: `Every member can edit ${described(scenario, code)}, which runs as ${who}`,
      reason: `It is run by ${someOf([run, ...others], (each) => described(scenario, each.job))}. Whoever edits it decides what is done with the rights of ${who}, who ${privilege}.`,
      question: {
        who: builtInGroup(scenario, job.parent, 'users').id,
        action: 'edit',
        object: code.id,
        workspace: job.parent,
      },
    }),
    *cures() {
      return [
        yield* carefulCure(engine, `Move it to ${folder}`, (editor) => {
          editor.move(code.id, editor.folder(job.parent, folder).id);
          for (const each of identities)
            if (!code.acl?.some(({ to }) => to === each))
              editor.give(code.id, 'acl', each, code.type === 'query' ? 'CAN RUN' : 'CAN VIEW');
        }),
      ];
    },
  };
}

export const sharedJobCode: Finder = function* (engine) {
  const { scenario } = engine;
  const runs = new Map<Entity, JobRun[]>();
  const privileges = new Map<string, string>();
  const folders = new Map<Id, boolean>();
  const isShared = (id: Id): boolean =>
    cached(folders, id, () =>
      scenario.lineage(scenario.get(id)).some((each) => isSharedFolder(scenario, each)),
    );
  for (const job of scenario.ofType('job', 'pipeline')) {
    yield;
    const shared = codeOf(scenario, job).filter(
      (code) => isShared(code.parent) && !gapIfUnset(code, 'sharing'),
    );
    const identity = shared.length > 0 ? runAsOf(engine, job) : undefined;
    if (identity === undefined) continue;
    const privilege = cached(
      privileges,
      `${identity} ${job.parent}`,
      () => privilegeOf(engine, identity, job.parent) ?? '',
    );
    for (const code of privilege ? shared : []) addTo(runs, code, { job, identity, privilege });
  }
  for (const [code, list] of runs) {
    const byIdentity = groupBy(list, ({ identity }) => identity);
    for (const own of byIdentity.values())
      yield sharedCodeFinding(engine, code, own as [JobRun, ...JobRun[]], [...byIdentity.keys()]);
  }
};

/** The secret scopes that are read on a cluster or in a pipeline: by its jobs, or by anyone who may attach to it. */
function scopesUsedOn(engine: Engine, compute: Entity, readersOf: (scope: Entity) => Crowd): Entity[] {
  const { scenario } = engine;
  const tasks = [...scenario.mentions(compute.id)]
    .map((id) => scenario.get(id))
    .filter(({ via }) => via === compute.id);
  const code = [
    compute,
    ...codeOf(scenario, compute),
    ...tasks.flatMap(({ run }) => scenario.find(run) ?? []),
  ];
  const read = new Set(code.flatMap(({ reads }) => reads ?? []));
  const attaching = compute.type === 'cluster' ? crowdOf(engine, 'attach', compute) : NO;
  const admins = engine.membership.crowdOf(builtInGroup(scenario, compute.parent, 'admins').id);
  return scenario
    .ofType('secretScope')
    .filter(
      (scope) =>
        read.has(scope.id) ||
        (scope.parent === compute.parent &&
          peopleOnlyIn(engine, and(attaching, readersOf(scope)), admins).length > 0),
    );
}

/** Driver logs that are open to people who do not manage the compute, where secrets or keys end up in them. */
export const exposedLogs: Finder = function* (engine) {
  const { scenario } = engine;
  const crowds = new Map<Entity, Crowd>();
  const readersOf = (scope: Entity): Crowd => cached(crowds, scope, () => crowdOf(engine, 'read', scope));
  const hasSecrets = scenario.idsOf('secretScope').length > 0;
  for (const compute of scenario.ofType('cluster', 'pipeline')) {
    yield;
    if (compute.adminOnlyLogs || (compute.mode !== 'no-isolation' && !hasSecrets)) continue;
    const action = compute.type === 'cluster' ? 'view-driver-logs' : 'view-logs';
    const [viewers, managers] = [
      crowdOf(engine, action, compute),
      crowdOf(engine, 'change-permissions', compute),
    ];
    const onlookers = peopleOnlyIn(engine, viewers, managers);
    if (onlookers.length === 0) continue;
    const leaks = scopesUsedOn(engine, compute, readersOf)
      .map((scope) => ({ scope, to: peopleOnlyIn(engine, viewers, or(managers, readersOf(scope))) }))
      .filter(({ to }) => to.length > 0);
    const [leak] = leaks;
    if (!leak && compute.mode !== 'no-isolation') continue;
    const readers = leak?.to ?? onlookers;
    const names = (): string => someOf(readers, (id) => scenario.get(id).name);
    yield {
      kind: 'driver-logs',
      entity: compute,
      describe: () => ({
        title: `The driver logs of ${described(scenario, compute)} can expose ${leak ? 'secrets' : 'keys'}`,
        reason: leak
          ? `Secrets are not masked in driver logs. Those of ${someOf(leaks, ({ scope }) => described(scenario, scope))} can be read there, and the logs are open to ${names()}, without READ on the scope.`
          : `On compute without isolation, service account keys appear in the logs, which are open to ${names()}.`,
        question: { who: readers[0] ?? ACCOUNT_USERS, action, object: compute.id },
      }),
      cures: () => [
        cure(engine, 'Keep the logs to its managers', (editor) =>
          editor.set(compute.id, 'adminOnlyLogs', true),
        ),
      ],
    };
  }
};
