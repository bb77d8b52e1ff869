import { judgeGuardrails, type Judgement } from '../../analysis/guardrails/judge';
import { cached } from '../../model/maps';
import type { Scenario } from '../../model/scenario';
import type { Work } from '../../model/work';
import type { Session } from '../session';

interface Judging {
  readonly scenario: Scenario;
  readonly work: Work<Judgement[]>;
  isOver: boolean;
}

type Memory = { judged?: Scenario; current?: Judging };
const STATES = new WeakMap<object, Memory>();

/** The open scenario's guardrails. The header and the view ask at once, and take turns at one piece of work. */
export function* judgements(session: Session): Work<Judgement[]> {
  const { numbering, scenario, engine } = session;
  const state = cached(STATES, numbering, (): Memory => ({}));
  if (state.current?.scenario !== scenario)
    state.current = { scenario, work: judgeGuardrails(engine, { since: state.judged }), isOver: false };
  for (const { current } = state; !current.isOver;) {
    const step = current.work.next();
    if (step.done) current.isOver = true;
    else yield step.value;
  }
  // What was judged is kept by its version, until the day changes.
  const found = yield* judgeGuardrails(engine);
  state.judged = scenario;
  return found;
}
