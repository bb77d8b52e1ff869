import type { Engine } from '../../engine/engine';
import { commit } from '../../model/commit';
import type { Search } from '../search/plans';
import { brokenObjects } from './broken';
import { dormantGrants } from './dormant';
import { FINDING_KINDS, type Cure, type Finder, type Finding, type FindingKind } from './finding';
import { exposedLogs, sharedJobCode } from './jobs';
import { openData } from './open-data';
import { fragileOwners } from './ownership';
import { redundantGrants } from './redundant';
import { bypassedVolumes, filePrivileges } from './storage';

const FINDERS: readonly (readonly [label: string, find: Finder])[] = [
  ['views and jobs', brokenObjects],
  ['owners', fragileOwners],
  ['open data', openData],
  ['job code', sharedJobCode],
  ['driver logs', exposedLogs],
  ['external volumes', bypassedVolumes],
  ['file privileges', filePrivileges],
  ['grants without effect', dormantGrants],
  ['redundant grants', redundantGrants],
];

/** Most steps take microseconds, and a pause costs more than that. */
const STEPS_BETWEEN_PAUSES = 16;

/** By kind, the most serious first. Kinds without findings are left out. */
export type Findings = ReadonlyMap<FindingKind, readonly Finding[]>;

export function* findAll(
  engine: Engine,
): Generator<{ done: number; total: number; label: string }, Findings, void> {
  const found = new Map((Object.keys(FINDING_KINDS) as FindingKind[]).map((kind) => [kind, [] as Finding[]]));
  let steps = 0;
  for (const [done, [what, find]] of FINDERS.entries()) {
    const progress = { done, total: FINDERS.length, label: `Looking at ${what}` };
    for (const finding of find(engine)) {
      if (finding) found.get(finding.kind)?.push(finding);
      if (steps++ % STEPS_BETWEEN_PAUSES === 0) yield progress;
    }
  }
  return new Map([...found].filter(([, findings]) => findings.length > 0));
}

/** The cures that Databricks would accept. */
export function* curesFor({ scenario }: Engine, finding: Finding): Search<Cure[]> {
  const offered = finding.cures();
  const cures = 'next' in offered ? yield* offered : offered;
  return cures.filter(({ edits }) => edits.length > 0 && commit(scenario, edits).ok);
}
