import type { Entity, EntityType } from '../../model/entity';
import { fullName } from '../../model/names';
import type { Action, Actions } from '../action';
import { readsAndWrites } from '../catalog/owner-rights';
import { canRead, canWrite } from '../catalog/uses';
import { hasCompute, onCompute } from '../compute';
import { factsOn } from '../footprint';
import { nothingGone } from '../gone';
import { active, entitlement, entryBy } from '../identity';
import {
  eitherOf,
  exists,
  field,
  gapIn,
  hasAny,
  isSet,
  isType,
  itsSchema,
  listedIn,
  namedBy,
  not,
  principalIn,
  testOf,
  theWorkspace,
  withGap,
} from '../relatives';
import {
  all,
  any,
  as,
  can,
  caveat,
  disputed,
  each,
  fact,
  Gap,
  NO_WAY,
  on,
  testing,
  using,
  when,
  type Compute,
  type HandOver,
  type Identity,
  type Requirement,
  type Selection,
  type Sentence,
  type Setting,
} from '../requirement';
import type { RuleId } from '../rule-book';
import { namedOwner } from './level-holders';
import { cell, memberAction, runsAsOwner, workspaceAccess } from './object-actions';

export const declaresData = (code: Entity): boolean =>
  !!(code.reads ?? code.writes ?? code.gone ?? gapIn(code, 'reads') ?? gapIn(code, 'writes'));

export const declared = testing({ own: ['reads', 'writes', 'gone'] }, declaresData);
export const undeclared = caveat(
  'ws.chain.notebook',
  'What it reads and writes',
  ({ it }) => `${it} does not declare what it reads or writes, so data access was not checked`,
);
const data = when('it declares what it reads or writes', declared, readsAndWrites, undeclared);

export const noCompute = (why: Sentence): Requirement =>
  when(
    'no compute is named',
    not(hasCompute),
    caveat('ws.chain.notebook', 'Its compute', (scene) => `${why(scene)}, so compute was not checked`),
  );

const identity = (rule: RuleId, label: string, found: Identity, why: HandOver['why']): HandOver => ({
  ...found,
  rule,
  label,
  why,
});
export const enters = entryBy('ws.id.run-as-active');

/** Runs `parts` with the object's own warehouse as the compute, unless `keep` and some is set already. */
export const withWarehouse = (keep: boolean, ...parts: Requirement[]): Requirement =>
  using(
    { own: ['warehouse'], setting: ['compute'] },
    (subject, { compute, scenario }) => ({
      compute: (keep ? compute : undefined) ?? scenario.find(subject.warehouse),
    }),
    fact({
      rule: 'ws.chain.warehouse',
      label: 'a known warehouse',
      quiet: true,
      test: testing(
        { own: ['warehouse'], setting: ['compute'] },
        (subject, { compute }) => compute !== undefined || (gapIn(subject, 'warehouse') ?? true),
      ),
      required: ({ it }) => `The warehouse of ${it} must be usable`,
    }),
    noCompute(({ it }) => `${it} names no warehouse`),
    ...parts,
  );

const queryWork = onCompute(data);
const asItsOwner = as(
  identity(
    'ws.query.run-as-owner',
    'its creator',
    principalIn('creator'),
    ({ it, who }) => `${it} is set to Run as owner, so it runs as its creator, ${who}`,
  ),
  enters,
  queryWork,
);
const byItsSharing = (owned: Requirement): Requirement =>
  when('it is set to Run as owner', runsAsOwner, owned, queryWork);

export const embedsCredentials = field('embedCredentials', (embeds) => embeds !== false);

export const publisherOf: Identity = {
  footprint: { own: ['publisher', 'creator'] },
  of: (dashboard, { scenario }) =>
    scenario.find(dashboard.publisher) ??
    gapIn(dashboard, 'publisher') ??
    scenario.find(dashboard.creator) ??
    new Gap(dashboard, 'creator'),
};

export const reachesWarehouse = (
  rule: RuleId,
  label: string,
  found: Identity,
  error?: Sentence,
): Requirement =>
  when(
    'it has a warehouse',
    hasCompute,
    as(
      {
        ...identity(rule, label, found, ({ it, who }) => `${it} reaches its warehouse as ${label}, ${who}`),
        error,
      },
      enters,
      onCompute(all()),
    ),
  );

const dashboardWork = when(
  'it embeds credentials',
  embedsCredentials,
  when(
    'it has a warehouse or data',
    eitherOf(hasCompute, eitherOf(isSet('reads'), isSet('gone'))),
    as(
      identity(
        'ws.dashboard.shared-data',
        'its publisher',
        publisherOf,
        ({ it, who }) => `${it} embeds the credentials of its publisher, ${who}`,
      ),
      enters,
      queryWork,
    ),
    undeclared,
  ),
  all(reachesWarehouse('ws.dashboard.individual-data', 'its publisher', publisherOf), data),
);

const runAs = (rule: RuleId): HandOver =>
  identity(
    rule,
    'its run-as identity',
    {
      footprint: { own: ['runAs', 'acl', 'creator'] },
      of: (subject, { scenario }) =>
        scenario.find(subject.runAs) ??
        gapIn(subject, 'runAs') ??
        scenario.find(namedOwner(subject)) ??
        gapIn(subject, 'acl') ??
        scenario.find(subject.creator) ??
        new Gap(subject, 'runAs'),
    },
    ({ it, who, subject }) =>
      `${it} runs as ${who}${subject.runAs === undefined ? ', its owner' : ''}, whoever starts it`,
  );

const viewCode = (type: 'notebook' | 'file'): Requirement =>
  cell(type, 'view', {
    rule: 'ws.job.task-levels',
    error: ({ subject, setting, who }) =>
      `Unable to access the notebook "${fullName(setting.scenario, subject)}". Either it does not exist, or the identity used to run this job, ${who}, lacks the required permissions.`,
  });
const seesCode = when('it is a notebook', isType('notebook'), viewCode('notebook'), viewCode('file'));

const itsPolicy = namedBy('policy', 'its cluster policy');
const unrestricted = on(theWorkspace, entitlement('ws.ent.cluster-create', ['allow-cluster-create']));
const newCluster = when(
  'it runs on a new job cluster',
  field('via', (via) => via === 'jobCluster'),
  when(
    'it names a policy',
    exists(itsPolicy),
    any(on(itsPolicy, can('use')), disputed('ws.job.cluster-policy', unrestricted, NO_WAY)),
    unrestricted,
  ),
);

function taskCompute(task: Entity, { scenario }: Setting): Compute {
  if (typeof task.via === 'number') return scenario.get(task.via);
  return task.via === 'jobCluster' ? task.via : 'serverless';
}

const itsCode = namedBy('run', 'what it runs');
const taskWork = on(
  itsCode,
  when(
    'it is a query',
    isType('query'),
    all(can('run'), byItsSharing(asItsOwner)),
    all(workspaceAccess, seesCode, onCompute(data, seesCode)),
  ),
);
const onItsCompute = using(
  { own: ['via'] },
  (each, setting) => ({ compute: taskCompute(each, setting) }),
  taskWork,
);
const onQuerysWarehouse = using(
  { own: ['run'], elsewhere: factsOn(['query'], 'warehouse') },
  (each, { scenario }) => ({ compute: scenario.find(scenario.find(each.run)?.warehouse) }),
  taskWork,
);

const task = all(
  nothingGone,
  newCluster,
  fact({
    rule: 'ws.job.run-as-needs',
    label: 'known compute',
    quiet: true,
    test: field('via', () => true),
    required: () => "The task's compute must be usable",
  }),
  disputed(
    'ws.job.query-compute',
    onItsCompute,
    when(
      'it runs a query',
      testOf(itsCode, isType('query')),
      when('it names its compute', isSet('via'), onItsCompute, onQuerysWarehouse),
      onItsCompute,
    ),
  ),
);

const tasks: Selection = {
  label: 'each task',
  types: ['task'],
  footprint: { own: ['id', 'tasks'], below: { task: ['name'] } },
  of: (job, { scenario }) => withGap(scenario.children(job.id, 'task'), job, 'tasks'),
};

const pipelineWrites = when(
  'it is a materialized view',
  isType('materializedView'),
  disputed('ws.pipeline.data', canWrite, on(itsSchema, can('create-materialized-view'))),
  canWrite,
);

const pipelineWork = all(
  workspaceAccess,
  each(listedIn('notebooks', 'each source file'), seesCode, readsAndWrites),
  nothingGone,
  each(listedIn('reads', 'each source'), canRead),
  each(listedIn('writes', 'each target'), pipelineWrites),
  when(
    'nothing is declared',
    testing(
      {
        own: ['reads', 'writes', 'gone', 'notebooks'],
        elsewhere: factsOn(['notebook', 'file'], 'reads', 'writes', 'gone'),
      },
      (pipeline, { scenario }) =>
        !declaresData(pipeline) && !pipeline.notebooks?.some((id) => declaresData(scenario.get(id))),
    ),
    undeclared,
  ),
);

export const endToEnd = (core: Requirement, more?: Partial<Action>): Actions => ({
  'run-end-to-end': memberAction('run', 'complete a run of', core, more),
});

const codeRun = (type: 'notebook' | 'file'): Actions =>
  endToEnd(
    all(
      can('run'),
      noCompute(({ it }) => `no compute is named for ${it}`),
      onCompute(data, cell(type, 'run', { rule: 'ws.chain.group-workspace' })),
    ),
    { usesCompute: true },
  );

const dashboardRun = all(can('refresh'), withWarehouse(false, dashboardWork));
/** Starting something, and everything that it then does under the identity that really executes. */
export const RUN_ACTIONS: Partial<Record<EntityType, Actions>> = {
  notebook: codeRun('notebook'),
  file: codeRun('file'),
  query: endToEnd(
    all(
      can('run'),
      withWarehouse(true, byItsSharing(disputed('ws.query.new-editor', asItsOwner, queryWork))),
    ),
    { usesCompute: true },
  ),
  legacyDashboard: endToEnd(all(can('refresh'), withWarehouse(false, byItsSharing(asItsOwner)))),
  dashboard: endToEnd(dashboardRun, { whole: all(active, dashboardRun) }),
  job: endToEnd(
    all(
      can('run'),
      as(
        runAs('ws.job.identity'),
        enters,
        nothingGone,
        when(
          'it has tasks',
          hasAny(tasks),
          each(tasks, task),
          when(
            'nothing is declared',
            not(declared),
            caveat(
              'ws.job.run-as-needs',
              'Its tasks',
              ({ it }) => `${it} lists no tasks, so data access was not checked`,
            ),
          ),
        ),
        readsAndWrites,
      ),
    ),
  ),
  pipeline: endToEnd(all(can('run'), as(runAs('ws.pipeline.identity'), enters, pipelineWork))),
};
