import { ACCOUNT_USERS, type Id, type Question } from '../../model/entity';
import { recipientReads } from '../../rules/catalog/sharing';
import { MAYBE, YES } from '../../rules/requirement';
import { asBits, bothBits, idsIn, type Crowd } from '../evaluate/crowd';
import { actionFor, isRecipientAction, type Stages } from '../evaluate/request';
import type { Stage } from '../evaluate/stage';

/** Ids by their answer. Everyone else is denied. */
export interface Answers {
  readonly allow: readonly Id[];
  readonly unknown: readonly Id[];
}

export interface WhoCan {
  /** Users, service principals, and groups whose members are not known. */
  readonly people: Answers;
  /** The answer for any principal, groups included, through `truthFor`. */
  readonly crowd: Crowd;
  readonly recipients: Answers;
}

export function peopleIn(crowd: Crowd, { membership: { words, people } }: Stage): Answers {
  const { sure, maybe } = asBits(crowd, words);
  return {
    allow: idsIn(bothBits(people, sure)),
    unknown:
      maybe === sure
        ? []
        : idsIn(people.map((word, at) => word & (maybe[at] as number) & ~(sure[at] as number))),
  };
}

export function whoCan(stages: Stages, question: Omit<Question, 'who'>): WhoCan {
  const subject = stages.subjectOf(question);
  const action = actionFor(subject.type, question.action, question.with);
  const stage = stages.stage(question, action, subject);
  const crowd = stages.crowd({ requirement: action.whole, subject, stage });
  const recipients = { allow: [] as Id[], unknown: [] as Id[] };
  for (const recipient of isRecipientAction(subject.type, question.action)
    ? stage.scenario.ofType('recipient')
    : []) {
    const truth = stages.truth(
      { requirement: recipientReads, subject, stage: stages.forRecipient(recipient) },
      ACCOUNT_USERS,
    );
    if (truth >= MAYBE) recipients[truth === YES ? 'allow' : 'unknown'].push(recipient.id);
  }
  let people: Answers | undefined;
  return {
    // They can be most of the estate, and the crowd is often enough.
    get people() {
      return (people ??= peopleIn(crowd, stage));
    },
    crowd,
    recipients,
  };
}
