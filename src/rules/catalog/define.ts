import type { Action } from '../action';
import { onCompute } from '../compute';
import { entry } from '../identity';
import { all, type Requirement, type Sentence, never } from '../requirement';
import type { RuleId } from '../rule-book';

/** A Unity Catalog action: made from a workspace, perhaps on some compute. */
export const action = (phrase: string, core: Requirement, more?: Partial<Action>): Action => ({
  phrase,
  core,
  whole: all(entry, onCompute(core)),
  usesCompute: true,
  ...more,
});

export function inapplicable(phrase: string, rule: RuleId, why: Sentence): Action {
  const core = never(rule, 'never possible on this type', why);
  return { phrase, core, whole: core, usesCompute: true, inapplicable: true };
}
