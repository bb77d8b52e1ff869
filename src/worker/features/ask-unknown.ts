import { Engine } from '../../engine/engine';
import { treatAsComplete } from '../../formats/imports/completeness';
import { replay } from '../../model/edits';
import type { Result } from '../../model/entity';
import type { QuestionText } from '../../model/question';
import type { Session } from '../session';

/** Settling one fact can bring up the next, but not for long. */
const MOST_ROUNDS = 5;

/** The answer if what is listed is all there is, of the facts that leave it unknown. */
export function ifComplete(session: Session, text: QuestionText): Result {
  let { engine } = session;
  const question = engine.resolve(text);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const facts = engine.explain(question).unknowns.map(({ entity, key }) => ({ id: entity.id, key }));
    if (facts.length === 0) break;
    engine = new Engine(replay(engine.scenario, treatAsComplete(engine.scenario, facts)));
  }
  return engine.verdict(question);
}
