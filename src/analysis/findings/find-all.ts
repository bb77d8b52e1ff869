import type { Engine } from '../../engine/engine';
import { commit } from '../../model/commit';
import { cached, groupBy } from '../../model/maps';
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
  ['redundant grants', redundantGrants],
  ['grants without effect', dormantGrants],
];

/** Most steps take microseconds, and a pause costs more than that. */
const STEPS_BETWEEN_PAUSES = 16;

/** By kind, the most serious first. Kinds without findings are left out. */
export type Findings = ReadonlyMap<FindingKind, readonly Finding[]>;

const KNOWN = new WeakMap<Engine, Map<Finder, Finding[]>>();

/** `quick` leaves out grants without effect, which take most of the time. What is found is kept with the engine. */
export function* findAll(
  engine: Engine,
  quick = false,
): Generator<{ done: number; total: number; label: string }, Findings, void> {
  const known = cached(KNOWN, engine, () => new Map<Finder, Finding[]>());
  const finders = FINDERS.filter(([, find]) => !(quick && find === dormantGrants));
  let steps = 0;
  for (const [done, [what, find]] of finders.entries()) {
    if (known.has(find)) continue;
    const progress = { done, total: FINDERS.length, label: `Looking at ${what}` };
    const found: Finding[] = [];
    for (const finding of find(engine)) {
      if (finding) found.push(finding);
      if (steps++ % STEPS_BETWEEN_PAUSES === 0) yield progress;
    }
    known.set(find, found);
  }
  const byKind = groupBy(
    finders.flatMap(([, find]) => known.get(find) ?? []),
    ({ kind }) => kind,
  );
  const order = Object.keys(FINDING_KINDS);
  return new Map([...byKind].sort(([a], [b]) => order.indexOf(a) - order.indexOf(b)));
}

/** The cures that Databricks would accept. */
export function* curesFor({ scenario }: Engine, finding: Finding): Search<Cure[]> {
  const offered = finding.cures();
  const cures = 'next' in offered ? yield* offered : offered;
  return cures.filter(({ edits }) => edits.length > 0 && commit(scenario, edits).ok);
}
