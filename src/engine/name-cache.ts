import type { Entity, Id, Question, Ref } from '../model/entity';
import { cached } from '../model/maps';
import { resolveQuestion, type QuestionText } from '../model/question';
import type { Derivation, Scenario } from '../model/scenario';

interface Meanings {
  readonly workspace: Id | undefined;
  readonly who: Map<string, Id>;
  readonly actions: Map<string, string>;
  readonly objects: Map<string, Ref>;
}

/** What names have meant in earlier questions, by the workspace that those named. */
export class NameCache {
  private readonly byWorkspace = new Map<string | undefined, Meanings>();

  resolve(scenario: Scenario, text: QuestionText): Question {
    if (text.via !== undefined || text.with || text.metastore !== undefined)
      return resolveQuestion(scenario, text);
    const known = this.byWorkspace.get(text.workspace);
    const who = known?.who.get(text.who);
    const action = known?.actions.get(text.action);
    const object = known?.objects.get(text.object);
    if (known && who !== undefined && action !== undefined && object !== undefined) {
      return known.workspace === undefined
        ? { who, action, object }
        : { who, action, object, workspace: known.workspace };
    }
    const question = resolveQuestion(scenario, text);
    // The name of a recipient or local group depends on the object, and the object's on the recipient.
    if (scenario.get(question.who).parent !== scenario.account.id) return question;
    const meanings = cached(this.byWorkspace, text.workspace, () => ({
      workspace: question.workspace,
      who: new Map<string, Id>(),
      actions: new Map<string, string>(),
      objects: new Map<string, Ref>(),
    }));
    meanings.who.set(text.who, question.who);
    meanings.actions.set(text.action, question.action);
    meanings.objects.set(text.object, question.object);
    return question;
  }
}

const NAMING: readonly (keyof Entity)[] = [
  'name',
  'parent',
  'type',
  'externalId',
  'applicationId',
  'metastore',
];

export const NAMES: Derivation<NameCache> = {
  build: () => new NameCache(),
  outdatedBy: (before, after) => NAMING.some((key) => before?.[key] !== after?.[key]),
};
