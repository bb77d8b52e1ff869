import type { OpenQuestion } from '../../analysis/open-question';
import { ACCOUNT, type Question } from '../../model/entity';
import { cached } from '../../model/maps';
import type { QuestionText } from '../../model/question';
import { questionText } from '../../model/question-text';
import { forEachReference } from '../../model/references';
import { unlessRefused } from '../../model/refusal';
import type { Session } from '../session';

// An address holds names, so that it means the same on another machine. What they meant when last asked is kept here.

type FollowedQuestions = Map<string, { scenarioId: string; idSpace: string; question: Question }>;

const MEANINGS = new WeakMap<Session, FollowedQuestions>();

const keyOf = ({ who, action, object, workspace, metastore, via, with: args }: OpenQuestion): string =>
  JSON.stringify([who, action, object, workspace, metastore, via, args]);

export function remember(session: Session, text: QuestionText, question: Question): void {
  cached(MEANINGS, session, (): FollowedQuestions => new Map()).set(keyOf(text), {
    scenarioId: session.id,
    idSpace: session.idSpace,
    question,
  });
}

/** The question under its present names. It is empty if it was about another scenario and means nothing in this one. */
export function followed(session: Session, text: OpenQuestion): OpenQuestion {
  const { scenario, engine } = session;
  const meant = MEANINGS.get(session)?.get(keyOf(text));
  if (!meant || unlessRefused(() => engine.resolve(text as QuestionText))) return text;
  if (meant.scenarioId !== session.id) return {};
  let intact = meant.idSpace === session.idSpace;
  forEachReference(
    { id: ACCOUNT, type: 'check', name: '', parent: ACCOUNT, question: meant.question },
    (id) => {
      intact &&= scenario.find(id) !== undefined;
    },
  );
  return intact ? questionText(scenario, meant.question) : text;
}
