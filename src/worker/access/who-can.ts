import type { Named } from '../../engine/decision';
import { named } from '../../engine/naming';
import type { Entity, Id, Question, Result } from '../../model/entity';
import { Refusal } from '../../model/spelling';
import { matcher, pageOf, type Page } from '../browse/named';
import type { Work } from '../long-work';
import { answerRow, type AnswerRow } from './answer-row';
import type { Survey } from './survey';

export interface ObjectAccess {
  object: Named;
  caption: string;
  allowed: number;
  unknown: number;
  rows: Page<AnswerRow>;
}

export type Answered = Question & { result: Result };

/** An object that has the action stands for itself. Any other stands for what is inside it. */
export function* objectsAsked(survey: Survey): Work<Entity[]> {
  const subject = survey.engine.stages.subjectOf({
    ...survey.in(survey.workspaces[0]),
    object: survey.within,
  });
  if (subject.type === 'path' && !survey.actions.has('path'))
    throw new Refusal('That is not an action on a path.');
  return survey.actions.has(subject.type) || typeof survey.within === 'string'
    ? [subject].filter((each) => survey.passes(each))
    : yield* survey.objects();
}

/** Everyone who is allowed or may be, each with the first workspace that gives their best answer. */
export function answersFor(survey: Survey, subject: Entity, people: string): Answered[] {
  const { engine, within } = survey;
  const [action] = survey.actions.get(subject.type) ?? [];
  const object = typeof within === 'string' ? within : subject.id;
  if (!action) return [];
  const asked = survey.workspacesOf(subject).map((workspace) => {
    const question = { ...survey.in(workspace), action, object };
    return { question, ...engine.whoCan(question) };
  });
  const matches = matcher(people);
  const found = new Map<Id, Answered>();
  for (const result of ['allow', 'unknown'] as const) {
    for (const { question, people, recipients } of asked) {
      for (const who of people[result]) if (!found.has(who)) found.set(who, { ...question, who, result });
      for (const who of recipients[result])
        if (!found.has(who)) found.set(who, { who, action, object, result });
    }
  }
  return [...found.values()].filter(({ who }) => matches(() => engine.scenario.get(who).name));
}

export function accessTo(survey: Survey, object: Entity, people: string, limit: number): ObjectAccess {
  const { engine } = survey;
  const answers = answersFor(survey, object, people);
  const allowed = answers.filter(({ result }) => result === 'allow').length;
  return {
    object: named(engine.scenario, object),
    caption: survey.captionOf(object),
    allowed,
    unknown: answers.length - allowed,
    rows: pageOf(answers, limit, (question) => answerRow(engine, question)),
  };
}
