import type { Engine } from '../engine/engine';
import type { Named } from '../engine/explain/decision';
import { named } from '../engine/explain/naming';
import { isPrincipalId, type Question } from '../model/entity';
import { described } from '../model/names';
import { firstOf } from '../model/page';
import { isSecurableType } from '../model/types';
import { listed } from '../model/wording';
import type { Work } from '../model/work';
import { idleRevokes, MOST_REVOKES_TRIED, revokes } from './breaks/idle-revokes';
import { MOST_BREAKS, newlyBroken } from './breaks/newly-broken';
import { canAsk, questionIn } from './breaks/workings';
import type { CellTest } from './diff/cells';
import type { Cell, Diff } from './diff/diff';
import { isHarmful, toldChanges } from './guardrails/changes';

/** Something about a change that is easy to miss among its gains and losses. */
export interface CallOut {
  /** A dormant grant that now works; a revoke without effect; a view, share, dashboard or job that breaks; a check or guardrail that does; a guardrail that is mended. */
  readonly kind: 'woken' | 'idle' | 'broken' | 'check' | 'guardrail' | 'mended';
  readonly text: string;
  readonly entity: Named;
  /** A question about the later version that shows it. */
  readonly question?: Question;
  /** It rests on facts that the scenario lacks. */
  readonly isUncertain?: boolean;
}

export interface CallOuts {
  readonly items: readonly CallOut[];
  /** Whether there was too much to look at it all. */
  readonly cutShort: boolean;
}

const MOST_CELLS_SAMPLED = 300;

/** The first cells of each line in turn, so that a few large lines do not crowd out the rest. */
function gainedCells({ lines }: Diff): Cell[] {
  const gains = lines.filter(({ kind, principals }) => kind === 'gained' && principals.every(isPrincipalId));
  const most = Math.ceil((MOST_CELLS_SAMPLED + 1) / Math.max(1, gains.length));
  const isUse: CellTest = (_, action) => action !== 'discover' && action !== 'describe';
  return gains.flatMap((line) => firstOf(line.cells(undefined, isUse), most));
}

function* wokenGrants(before: Engine, gained: readonly Cell[]): Generator<undefined, CallOut[]> {
  const found = new Map<string, CallOut>();
  for (const cell of gained) {
    const question = questionIn(cell);
    if (!question || !canAsk(before, question)) continue;
    const { steps, missing } = before.explain(question);
    const onlyUsage = steps.every(
      (step) =>
        step.result === 'allow' ||
        step.kind === 'handOver' ||
        step.lack?.right === 'USE CATALOG' ||
        step.lack?.right === 'USE SCHEMA',
    );
    for (const { routes, label, actor } of onlyUsage ? steps : []) {
      const [route] = routes;
      const holder = route?.through.at(-1);
      if (
        !route?.right ||
        !holder ||
        label.startsWith('USE ') ||
        !isSecurableType(route.on.type) ||
        !missing.some((lack) => lack.who.id === actor?.id)
      )
        continue;
      const text = `${route.holds}, held by ${holder.name}, had no effect for ${actor?.name} without ${listed([...new Set(missing.map((lack) => lack.right))])}. Now it does.`;
      if (!found.has(`${route.holds} ${holder.id}`))
        found.set(`${route.holds} ${holder.id}`, { kind: 'woken', text, entity: route.on, question });
    }
    yield;
  }
  return [...found.values()];
}

function* idleNotes(before: Engine, after: Engine): Work<CallOut[]> {
  const { scenario } = after;
  return (yield* idleRevokes(before, after)).map(({ on, to, right, remaining }) => ({
    kind: 'idle',
    text: `Taking ${right} on ${described(scenario, on)} from ${scenario.get(to).name} changes nothing: ${remaining?.text ?? 'it added nothing before either'}.`,
    entity: named(scenario, on),
    question: remaining?.question,
  }));
}

/** What wakes, and what has no effect. */
export function* sideEffects(before: Engine, after: Engine, difference: Diff): Work<CallOuts> {
  const gained = gainedCells(difference);
  const revoked = revokes(before, after);
  return {
    items: [
      ...(yield* wokenGrants(before, gained.slice(0, MOST_CELLS_SAMPLED))),
      ...(yield* idleNotes(before, after)),
    ],
    cutShort: gained.length > MOST_CELLS_SAMPLED || revoked.length > MOST_REVOKES_TRIED,
  };
}

/** What breaks, what wakes and what has no effect, given the diff of the same two versions. It pauses often. */
export function* callOutsInSlices(before: Engine, after: Engine, difference: Diff): Work<CallOuts> {
  const broken = yield* newlyBroken(before, after, difference);
  const { items, cutShort } = yield* sideEffects(before, after, difference);
  const guarded = (yield* toldChanges(before, after)).map((change): CallOut => {
    const { guardrail, text, question } = change;
    const entity = { id: guardrail.id, type: guardrail.type, name: guardrail.name };
    return { kind: isHarmful(change) ? 'guardrail' : 'mended', text, entity, question };
  });
  return { items: [...guarded, ...broken, ...items], cutShort: cutShort || broken.length >= MOST_BREAKS };
}
