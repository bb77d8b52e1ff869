import type { Entity } from '../model/entity';
import { runtimeRank } from '../model/runtime';
import { isGroup } from '../model/types';
import { both, exists, gapIn, not, principalIn, testOf } from './relatives';
import { bySetting } from './remedies';
import {
  all,
  as,
  fact,
  Gap,
  on,
  using,
  when,
  type Focus,
  type HandOver,
  type Remedy,
  type Requirement,
  type Setting,
  type Test,
} from './requirement';

const theCompute: Focus = {
  label: 'the compute',
  shared: true,
  of: (_, { compute }) => (typeof compute === 'object' ? compute : undefined),
};
const theCluster: Focus = {
  label: 'the cluster',
  shared: true,
  of: (_, { compute }) => (typeof compute === 'object' && compute.type === 'cluster' ? compute : undefined),
};

export const hasMode =
  (mode: Entity['mode']): Test =>
  (cluster) =>
    (cluster.mode === undefined ? gapIn(cluster, 'mode') : undefined) ?? cluster.mode === mode;

/** A cluster with no runtime has the newest. */
const runtimeBelow = (version: string): Test => {
  const limit = runtimeRank(version) ?? 0;
  return (cluster) =>
    cluster.runtime === undefined
      ? (gapIn(cluster, 'runtime') ?? false)
      : (runtimeRank(cluster.runtime) ?? limit) < limit;
};

export const onDedicated = testOf(theCluster, hasMode('dedicated'));
export const onDedicatedBelow = (version: string): Test =>
  testOf(theCluster, both(hasMode('dedicated'), runtimeBelow(version)));
export const onClusterBelow = (version: string): Test => testOf(theCluster, runtimeBelow(version));

export const computeName = ({ compute }: Setting): string =>
  typeof compute === 'object' ? `${compute.type} ${compute.name}` : 'this compute';

const NO_CATALOG = (): string => '[UC_NOT_ENABLED] Unity Catalog is not enabled on this cluster.';

export const upgrade = (_: Entity, { compute }: Setting): Remedy[] =>
  typeof compute === 'object' ? [bySetting('setting', compute.id, 'runtime', undefined)] : [];

export const computeReachesCatalog = on(
  theCluster,
  fact({
    rule: 'ws.chain.no-isolation',
    label: 'standard or dedicated access mode',
    short: 'access mode',
    test: not(hasMode('no-isolation')),
    required: ({ it }) => `The access mode of ${it} must support Unity Catalog`,
    met: ({ it, subject }) => `${it} has ${subject.mode ?? 'standard'} access mode`,
    unmet: ({ it }) => `${it} has no isolation, so it reaches nothing in Unity Catalog`,
    remedies: (cluster) => [bySetting('setting', cluster.id, 'mode', 'standard')],
    error: NO_CATALOG,
  }),
  fact({
    rule: 'uc.core.compute',
    label: 'runtime 11.3 or later',
    quiet: true,
    test: not(runtimeBelow('11.3')),
    required: ({ it }) => `${it} needs runtime 11.3 or later`,
    unmet: ({ it, subject }) => `${it} has runtime ${subject.runtime}, which is too old for Unity Catalog`,
    remedies: upgrade,
    error: NO_CATALOG,
  }),
);

export const dedicatedToGroup = both(hasMode('dedicated'), (cluster, { scenario }) => {
  const assignee = scenario.find(cluster.dedicatedTo);
  return assignee ? isGroup(assignee) : new Gap(cluster, 'dedicatedTo');
});
const onGroupCluster = testOf(theCluster, dedicatedToGroup);

const groupClusterWorks = on(
  theCluster,
  fact({
    rule: 'ws.chain.dedicated-group',
    label: 'Unity Catalog and runtime 15.4 or later',
    short: 'runtime 15.4',
    quiet: true,
    test: both(not(runtimeBelow('15.4')), (_, { metastore }) => metastore !== undefined),
    required: ({ it }) => `${it} needs Unity Catalog and runtime 15.4 or later to serve a group`,
    unmet: ({ it, subject, setting }) =>
      setting.metastore
        ? `${it} has runtime ${subject.runtime}, which cannot be dedicated to a group`
        : `${it} cannot serve a group without Unity Catalog`,
    remedies: upgrade,
  }),
);

const theClustersGroup: HandOver = {
  rule: 'ws.chain.dedicated-group',
  label: "the cluster's group",
  keepsReader: true,
  of: (subject, setting) =>
    principalIn('dedicatedTo')(typeof setting.compute === 'object' ? setting.compute : subject, setting),
  why: ({ who, setting }) =>
    `On ${computeName(setting)} only the permissions of ${who} count, not those of its members`,
};

const useCompute: Requirement = {
  kind: 'can',
  label: 'attach to a cluster, or run on a warehouse',
  action: (type) => (type === 'cluster' ? 'attach' : 'run'),
};

/** Gets onto the compute, if the question names any, and does `work` there. A group must also pass `forGroup`. */
export const onCompute = (work: Requirement, ...forGroup: Requirement[]): Requirement =>
  when(
    'compute is named',
    exists(theCompute),
    all(
      on(theCompute, useCompute),
      when(
        'the cluster is dedicated to a group',
        onGroupCluster,
        all(
          groupClusterWorks,
          as(
            theClustersGroup,
            using(() => ({ narrowed: true }), ...forGroup, work),
          ),
        ),
        work,
      ),
    ),
    work,
  );
