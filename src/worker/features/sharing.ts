import { problemText, scenarioOrThrow } from '../../formats/scenario/problems';
import { readScenario } from '../../formats/scenario/read';
import { cutDown, type CutDown } from '../../formats/share/cut-down';
import { packLink, unpackLink } from '../../formats/share/link';
import { decisionMarkdown } from '../../formats/share/markdown';
import { whomToAsk } from '../../formats/share/whom-to-ask';
import { isBlank } from '../../model/draft';
import type { QuestionText } from '../../model/question';
import { Refusal } from '../../model/refusal';
import type { Work } from '../../model/work';
import type { Session } from '../session';
import { shownName } from '../shown-name';

/** A link to the open scenario with its draft, or to the one in a file's text. Without `packed` it is too big. */
export async function link(
  session: Session,
  address: string,
  file?: string,
): Promise<{ packed?: string; file?: string }> {
  const packed = await (file === undefined
    ? packLink(session.saved, address, isBlank(session.draft) ? undefined : session.draft)
    : packLink(scenarioOrThrow(readScenario(file)), address));
  const back = packed === undefined ? undefined : await unpackLink(packed);
  if (back?.ok === false) throw new Refusal(`This link would not open. ${problemText(back.problems[0]!)}`);
  return { packed, file };
}

export function* decisionOnly({ engine }: Session, text: QuestionText, neutral: boolean): Work<CutDown> {
  const question = engine.resolve(text);
  return yield* cutDown(engine, question, neutral, yield* whomToAsk(engine, question));
}

export function markdown(session: Session, question: QuestionText): string {
  const { engine, scenario } = session;
  return decisionMarkdown(
    engine.explain(engine.resolve(question)),
    shownName(session),
    scenario.account.comment,
  );
}
