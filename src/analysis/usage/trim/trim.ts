import { Engine } from '../../../engine/engine';
import type { Edit } from '../../../model/edits';
import { isId, type Entity, type Id } from '../../../model/entity';
import { factsBetween } from '../../../model/facts';
import { described } from '../../../model/names';
import type { Scenario } from '../../../model/scenario';
import { counted, someOf } from '../../../model/wording';
import type { Work } from '../../../model/work';
import { actionKind } from '../../../rules/actions';
import { unlistedText } from '../../access/unlisted';
import { breaksOf } from '../../breaks/breaks';
import { diffInSlices, type Cell, type DiffLine } from '../../diff/diff';
import { storedRights } from '../../findings/entries';
import { guardrailChanges, isHarmful } from '../../guardrails/changes';
import { usedLosses } from '../losses';
import { recordsIn, type Records } from '../records';
import type { Usage } from '../usage';
import { Coverage, isGate } from './coverage';
import { afterCuts, Cutter, spelledOut, type TrimCut } from './cuts';
import {
  serveCallers,
  serveChecks,
  serveGuardrail,
  serveManagers,
  serveRecords,
  serveWorkloads,
} from './demands';
import { gatesLeftInDoubt } from './gates';
import { Needs, type TrimCandidate } from './needs';

export interface Trimmed {
  readonly cuts: readonly TrimCut[];
  readonly scenario: Scenario;
  readonly edits: readonly Edit[];
  /** Why the records may mislead. */
  readonly notes: readonly string[];
  /** What they cannot speak for, each with the reason. */
  readonly leftAlone: readonly string[];
}

const DAY = 86_400_000;

const isText = (note: unknown): note is string => typeof note === 'string';

const namesOf = (scenario: Scenario, all: readonly Entity[]): string =>
  someOf(all, (each) => described(scenario, each));

function notesOn(
  scenario: Scenario,
  { period, mayBeCutShort }: Usage,
  unserved: readonly Entity[],
): string[] {
  const unlisted = unlistedText(scenario);
  return [
    period &&
      `No record is not proof of disuse. The records span ${counted(Math.floor((period.to - period.from) / DAY) + 1, 'day')}, so what is needed more rarely looks unused.`,
    mayBeCutShort &&
      'A table has just as many rows as a result that Databricks cuts short. If it is one, grants that are in use look unused.',
    unlisted && `${unlisted} A view or job that it lacks may need a grant that looks unused.`,
    unserved.length > 0 &&
      `Too little is known about ${namesOf(scenario, unserved)} to say what is needed there. It may be a grant that looks unused.`,
  ].filter(isText);
}

function leftAloneBy(
  { scenario, strayCount }: Records,
  { silent }: Coverage,
  opaque: readonly Entity[],
  keepsGates: boolean,
): string[] {
  return [
    'What the logs cannot show: EXECUTE, creating, managing, ownership, memberships, the Hive metastore, and workspace permissions other than using a warehouse or reading secrets.',
    'Any kind of object of which a region has no record.',
    silent.length > 0 && `What is used only from ${namesOf(scenario, silent)}, where nothing was recorded.`,
    opaque.length > 0 &&
      `The grants behind ${namesOf(scenario, opaque)}, as the scenario does not say all that is read there.`,
    keepsGates && 'USE CATALOG and USE SCHEMA, where grants, owners or members are not all known.',
    strayCount > 0 && `Whatever may serve the ${counted(strayCount, 'row')} naming what the scenario lacks.`,
  ].filter(isText);
}

/** Tries a version, and tells `needs` of whatever it must not have taken. */
class TrimTrial {
  constructor(
    private readonly before: Engine,
    private readonly usage: Usage,
    private readonly needs: Needs,
  ) {}

  /** Whether closing the gates takes nothing but the sight of names. */
  *gatesLeadNowhere(open: Engine, closed: Engine): Work<boolean> {
    const { lines } = yield* diffInSlices(open, closed);
    return yield* this.#keep(
      lines,
      ({ action, objects }) => actionKind(open.scenario.get(objects[0]!).type, action) !== 'see',
    );
  }

  /** Whether everything works as promised, and nobody gains. */
  *keepsThePromise(after: Engine, edits: readonly Edit[]): Work<boolean> {
    const { before, needs } = this;
    const { losses, doubts } = yield* usedLosses(before, after, this.usage, true);
    for (const { question } of losses) needs.pin([question.who]);
    for (const { losers } of doubts) needs.pin([...losers]);
    const breaks = yield* breaksOf(before, after, edits);
    for (const { entity } of breaks) this.#pinAround(entity.question?.object ?? entity.id);
    if (breaks.some(({ entity }) => entity.type === 'guardrail'))
      for (const change of (yield* guardrailChanges(before, after)).filter(isHarmful))
        yield* serveGuardrail(before, change, needs);
    if (losses.length + doubts.length + breaks.length > 0) return false;
    const { lines } = yield* diffInSlices(before, after);
    const gains = lines.filter(({ widens }) => widens);
    for (const { principals } of gains) needs.pin(principals);
    const executes = yield* this.#keep(lines, ({ action }) => action === 'execute');
    return executes && gains.length === 0;
  }

  #pinAround(object: Id | string): void {
    if (isId(object)) this.needs.pinAbove(this.before.scenario.get(object));
  }

  /** Keeps what the lost answers that matter rest on. Gives whether there are none. */
  *#keep(lines: readonly DiffLine[], matters: (cell: Cell) => boolean): Work<boolean> {
    const { scenario } = this.before;
    const served = new Set<string>();
    for (const line of lines.filter(({ widens, kinds }) => !widens && kinds.some((kind) => kind !== 'see')))
      for (const cell of line.cells()) {
        yield;
        const { action, workspace, objects, principals } = cell;
        for (const object of objects.length > 0 && matters(cell) ? objects : []) {
          // Siblings lie behind the same gates. Whatever this passes over shows in the next trial.
          const key = `${action} ${scenario.get(object).parent} ${principals[0]} ${principals.length}`;
          if (!served.has(key)) this.needs.serve({ action, object, workspace }, principals);
          served.add(key);
        }
      }
    return served.size === 0;
  }
}

/**
 * Takes away the grants that no record, check, guardrail, view or job needs, and narrows broad ones. The result is
 * tried before it is given: every recorded access still works, nothing breaks, and nobody gains anything.
 */
export function* trim(engine: Engine, usage: Usage): Work<Trimmed> {
  const { scenario } = engine;
  const records = yield* recordsIn(scenario, usage);
  const coverage = new Coverage(engine, records);
  const { version, wholes } = spelledOut(scenario, coverage);
  const candidates: TrimCandidate[] = [];
  for (const rights of storedRights(version)) {
    for (const right of rights)
      if (coverage.covers(right)) candidates.push({ ...right, neededFor: new Set(), isPinned: false });
    yield;
  }
  const spelled = wholes.length > 0 ? new Engine(version) : engine;
  const needs = new Needs(spelled, candidates);
  yield* serveRecords(spelled, records, needs);
  const { opaque, unserved } = yield* serveWorkloads(spelled, records, needs);
  yield* serveManagers(spelled, needs);
  yield* serveChecks(spelled, needs);
  const notes = notesOn(scenario, usage, [...unserved, ...(yield* serveCallers(spelled, needs))]);
  let keepsGates = false;
  const leftAlone = (): string[] => leftAloneBy(records, coverage, opaque, keepsGates);

  const [cutter, trial] = [new Cutter(version), new TrimTrial(engine, usage, needs)];
  const without = (cuts: readonly TrimCut[]): Engine =>
    new Engine(afterCuts(scenario, version, wholes, cuts));
  for (let known = -1; needs.size > known;) {
    known = needs.size;
    const cuts = candidates.flatMap((candidate) => cutter.cutOf(candidate) ?? []);
    const [after, others] = [without(cuts), cuts.filter(({ right }) => !isGate(right))];
    const gates = candidates.filter((each) => isGate(each.right) && cutter.cutOf(each));
    needs.pin(undefined, gatesLeftInDoubt(after, gates));
    if (needs.size > known) {
      keepsGates = true;
      continue;
    }
    const edits = factsBetween(scenario, after.scenario);
    if (gates.length > 0 && !(yield* trial.gatesLeadNowhere(without(others), after))) continue;
    if (yield* trial.keepsThePromise(after, edits))
      return { cuts, scenario: after.scenario, edits, notes, leftAlone: leftAlone() };
  }
  return {
    cuts: [],
    scenario,
    edits: [],
    leftAlone: leftAlone(),
    notes: ['Nothing is trimmed: no way was found to do it that certainly breaks nothing.', ...notes],
  };
}
