import { Engine } from '../../engine/engine';
import { truthFor } from '../../engine/evaluate/crowd';
import type { Evidence } from '../../engine/explain/read-evidence';
import { Editor } from '../../model/editor';
import type { Edit } from '../../model/edits';
import { isUnknown, type Entity, type Entry, type Id, type Question, type Result } from '../../model/entity';
import { builtInGroup } from '../../model/names';
import type { Scenario } from '../../model/scenario';
import { validateChange } from '../../model/validation';
import { permitFor } from '../../rules/edits/edit-rules';
import type { Ask } from '../../rules/edits/permit';
import { RESULTS, YES, type Truth } from '../../rules/requirement';
import { crowdPassing, workspaceOf } from '../edits/appliers';
import { healthOf, onOthersRights, runAsOf } from '../health';
import { applying, type FixPart } from '../search/plans';
import { acceptsNewCode, identityLentBy, isHost, lendsFor, nameAppIdentities } from './hosts';

/** A job, pipeline, app or serving endpoint that is made to run the asker's code as another identity. */
export interface Borrowing {
  readonly identity: Id;
  readonly job: Id;
  /** The code that is edited. Without it, the job is a new one whose run-as is set. */
  readonly code?: Id;
  readonly workspace: Id;
}

/** One edit, made by `actor`: the asker, or an identity that an earlier step has borrowed. */
export interface Rung extends FixPart {
  readonly borrows?: Borrowing;
}

export const applyAsEditorWould = (editor: Editor, edit: Edit): void =>
  edit.op === 'give' ? editor.give(edit.id, edit.key, edit.to, edit.right) : editor.apply(edit);

/** Any member may create a job. One that every member manages stands for it, in each workspace. */
export function withNewJobs(scenario: Scenario): { start: Scenario; newJobs: ReadonlyMap<Id, Id> } {
  const editor = new Editor(scenario);
  const newJobs = new Map<Id, Id>();
  nameAppIdentities(editor);
  for (const workspace of scenario.idsOf('workspace')) {
    const acl: Entry[] = [{ to: builtInGroup(scenario, workspace, 'users').id, rights: ['CAN MANAGE'] }];
    const name = `new ${editor.scenario.nextId('job')}`;
    const code = editor.create('notebook', editor.folder(workspace, '/Shared').id, name, { reads: [] });
    const job = editor.create('job', workspace, name, { acl });
    editor.create('task', job.id, '', { run: code.id });
    newJobs.set(workspace, job.id);
  }
  return { start: editor.scenario, newJobs };
}

/** The code that a job or pipeline runs with its own identity. */
export function codeOf(scenario: Scenario, job: Entity): Entity[] {
  const code: Entity[] = [];
  for (const id of job.notebooks ?? scenario.children(job.id, 'task').map(({ run }) => run)) {
    const each = scenario.find(id);
    if (each && each.sharing !== 'owner' && !code.includes(each)) code.push(each);
  }
  return code;
}

/** The version in which the job runs only the borrowed code, and that needs nothing else. */
function rewritten(scenario: Scenario, edit: Edit, { job, code }: Borrowing): Engine {
  const editor = new Editor(scenario);
  editor.apply(edit);
  if (code !== undefined) {
    for (const id of [code, job])
      for (const key of ['reads', 'writes'] as const) {
        editor.set(id, key, undefined);
        if (isUnknown(scenario.get(id), key)) editor.unlink(id, 'unknown', key);
      }
    if (scenario.get(job).notebooks) editor.set(job, 'notebooks', [code]);
    for (const { id, run } of scenario.children(job, 'task'))
      if (run !== code) editor.apply({ op: 'remove', id });
  }
  return new Engine(editor.scenario);
}

/** What a job or pipeline needs of its identity in order to start that code. */
export function startingEvidence(scenario: Scenario, edit: Edit, borrowing: Borrowing): Evidence {
  const start = { action: 'run-end-to-end', object: borrowing.job, workspace: borrowing.workspace } as const;
  return onOthersRights(start).evidence(rewritten(scenario, edit, borrowing));
}

/** Whether the job really starts that code as that identity. */
function runsAs(scenario: Scenario, step: Rung, borrowing: Borrowing): Result {
  const { identity, job } = borrowing;
  const host = scenario.get(job);
  if (isHost(host)) return identityLentBy(host) === identity ? acceptsNewCode(scenario, host) : 'deny';
  const engine = rewritten(scenario, step.edits[0], borrowing);
  const changed = engine.scenario.get(job);
  return runAsOf(engine, changed) === identity ? (healthOf(engine, changed)?.result ?? 'deny') : 'deny';
}

export interface Played {
  readonly step: Rung;
  /** The version in which it was made, and the question that allowed it there. */
  readonly engine: Engine;
  readonly ask: Ask;
}

export interface ChainReplay {
  readonly played: readonly Played[];
  readonly end: Engine;
  /** Who does the thing in the end: the asker, or a borrowed identity. */
  readonly doer: Id;
}

/** Makes each step as soon as its actor is allowed to. Nothing unless all are made and the question is then allowed, each at `least`. */
export function replayChain(
  start: Scenario,
  question: Question,
  steps: readonly Rung[],
  least: Truth = YES,
): ChainReplay | undefined {
  const played: Played[] = [];
  let engine = new Engine(start);
  // A borrowed identity acts only in the workspace of its job.
  const commands = (who: Id, ask: Ask): boolean =>
    who === question.who ||
    played.some(
      ({ step: { borrows } }) =>
        borrows?.identity === who &&
        borrows.workspace === workspaceOf(engine, ask)?.id &&
        lendsFor(engine.scenario, borrows.job, ask),
    );
  const passes = (who: Id, ask: Ask): boolean =>
    commands(who, ask) && truthFor(crowdPassing(engine, [ask]), who) >= least;
  const permitted = (step: Rung): Ask | undefined =>
    step.borrows && RESULTS.indexOf(runsAs(engine.scenario, step, step.borrows)) < least
      ? undefined
      : permitFor(engine.scenario, step.edits[0]).asks.find((ask) => passes(step.actor, ask));

  for (let pending = steps; pending.length > 0;) {
    const step = pending.find(permitted);
    const ask = step && permitted(step);
    const next = step && (step.borrows ? engine.scenario : applying(engine.scenario, [step])?.scenario);
    if (!step || !ask || !next || validateChange(engine.scenario, next).length > 0) return undefined;
    played.push({ step, engine, ask });
    engine = new Engine(next);
    pending = pending.filter((other) => other !== step);
  }
  const doer = [question.who, ...steps.flatMap(({ borrows }) => borrows?.identity ?? [])].find((who) =>
    passes(who, question),
  );
  return doer === undefined ? undefined : { played, end: engine, doer };
}
