import { crowdWith, mayApply, permitFor } from '../../analysis/edits/permits';
import { findFixes } from '../../analysis/fixes/find-fixes';
import type { Engine } from '../../engine/engine';
import { Stage } from '../../engine/stage';
import { peopleIn } from '../../engine/who-can';
import { scenarioOrThrow } from '../../formats/scenario/problems';
import { readScenario } from '../../formats/scenario/read';
import { cutDown, type CutDown, type Extra } from '../../formats/share/cut-down';
import { packLink } from '../../formats/share/link';
import { decisionMarkdown } from '../../formats/share/markdown';
import type { Question } from '../../model/entity';
import type { QuestionText } from '../../model/question';
import type { Work } from '../../model/work';
import type { Session } from '../session';

/** A link to the open scenario, or to the one in a file's text. Without `packed` it is too big. */
export async function link(
  session: Session,
  address: string,
  file?: string,
): Promise<{ packed?: string; file?: string }> {
  const scenario = file === undefined ? session.scenario : scenarioOrThrow(readScenario(file));
  return { packed: await packLink(scenario, address), file };
}

/** One person for each change of the best fix, so that the receiver is also told whom to ask. */
function* whomToAsk(engine: Engine, question: Question): Work<Extra> {
  const { scenario } = engine;
  const { fixes } = yield* findFixes(engine, question);
  const duties = (fixes[0]?.edits ?? []).flatMap((edit) => {
    const [who] = peopleIn(crowdWith(engine, permitFor(scenario, edit)), new Stage(scenario)).allow;
    return who === undefined || edit.op === 'add' ? [] : { who, edit };
  });
  return {
    ids: duties.flatMap(({ who, edit }) => [who, edit.id]),
    holds: (trial) => duties.every(({ who, edit }) => mayApply(trial, who, edit) === 'allow'),
  };
}

export function* decisionOnly({ engine }: Session, text: QuestionText, neutral: boolean): Work<CutDown> {
  const question = engine.resolve(text);
  return yield* cutDown(engine, question, neutral, yield* whomToAsk(engine, question));
}

export const markdown = ({ engine, scenario }: Session, question: QuestionText): string =>
  decisionMarkdown(engine.explain(engine.resolve(question)), scenario.account.name, scenario.account.comment);
