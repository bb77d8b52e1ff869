import { Engine } from '../../engine/engine';
import { unmetIn } from '../../engine/explain/steps';
import { isUnknown, type Entity, type Question } from '../../model/entity';
import { IS_OWNER } from '../../model/levels';
import { TRANSIENT } from '../../model/question';
import { FOLDERS, isGroup } from '../../model/types';
import { NO } from '../../rules/requirement';
import { hasNoPeople } from '../design/unfilled';
import { findFixes } from '../fixes/find-fixes';
import { faultsOf, workspacesFor } from '../health';
import type { Search } from '../search/plans';
import { Dormancy, type RightAttempt } from './dormancy';
import { revoking, rightText, storedRights, type StoredRight } from './entries';
import { peopleOnlyIn, type Cure, type Description, type Finder } from './finding';

const MOST_MEMBERS_ASKED = 20;

/** A version in which an object that only could exist does, so that it can be asked about. */
function withSubject(engine: Engine, { subject }: RightAttempt): [Engine, Question['object']] {
  if (subject.id !== TRANSIENT) return [engine, subject.id];
  const scenario = engine.scenario.fork();
  const id = scenario.nextId(subject.type);
  scenario.put({ ...subject, id });
  return [new Engine(scenario), id];
}

function wording(engine: Engine, right: StoredRight, attempt: RightAttempt): Description {
  const { scenario, membership } = engine;
  const { action, subject, isIgnored } = attempt;
  const grantee = scenario.get(right.to);
  const members = peopleOnlyIn(engine, membership.crowdOf(right.to), NO);
  const asked = { action, workspace: workspacesFor(engine, subject)[0] ?? scenario.idsOf('workspace')[0] };
  const [version, object] = withSubject(engine, attempt);
  // The member who comes closest tells most.
  const [{ who, failed } = { who: right.to, failed: [] }] = (
    hasNoPeople(scenario) ? [...members, right.to] : members
  )
    .slice(0, MOST_MEMBERS_ASKED)
    .map((who) => ({ who, failed: unmetIn(version.evidence({ ...asked, who, object })) }))
    .sort((a, b) => a.failed.length - b.failed.length);
  let reason = `${isGroup(grantee) ? 'No member can use it. For one,' : 'It cannot be used:'} ${failed[0]?.found ?? 'what it is for is closed to them'}.`;
  if (isIgnored)
    reason = `The entry does not count, because ${grantee.name} is not assigned to the workspace.`;
  else if (members.length === 0 && !hasNoPeople(scenario)) reason = `${grantee.name} has no members.`;
  const real = subject.id === TRANSIENT ? scenario.children(subject.parent, subject.type)[0] : subject;
  return { title: rightText(scenario, right), reason, question: real && { ...asked, who, object: real.id } };
}

function* cures(engine: Engine, right: StoredRight, { question }: Description): Search<Cure[]> {
  const { fixes } = question ? yield* findFixes(engine, { ...question, who: right.to }) : { fixes: [] };
  const waking = fixes.find(({ approach, sweeping }) => approach === 'direct' && !sweeping);
  return [revoking(engine, right), ...(waking ? [{ title: 'Make it work', edits: waking.edits }] : [])];
}

/** Rights that no member of the grantee can use for anything, from any workspace. */
export const dormantGrants: Finder = function* (engine) {
  const { scenario } = engine;
  const dormancy = new Dormancy(engine);
  // A dashboard may be shared, through its folder too, with people outside the workspace.
  const mayHoldDashboards = (folder: Entity): boolean =>
    FOLDERS.includes(folder.type) &&
    (scenario.lineage(folder).some((each) => isUnknown(each, 'objects')) ||
      scenario.descendants(folder.id).some((each) => each.type === 'dashboard'));
  for (const rights of storedRights(scenario)) {
    const { on } = rights[0] as StoredRight;
    // What is broken for everyone is a finding of its own.
    for (const right of faultsOf(engine, on).length > 0 ? [] : rights) {
      const attempt = right.right === IS_OWNER ? undefined : dormancy.failure(right);
      if (attempt && !mayHoldDashboards(on))
        yield {
          kind: 'dormant',
          entity: right.on,
          principal: right.to,
          detail: right.right,
          describe: () => wording(engine, right, attempt),
          cures: () => cures(engine, right, wording(engine, right, attempt)),
        };
    }
    yield;
  }
};
