import type { Arguments, Id, Mutable, Question, Ref } from './entity';
import { principalName, refText, uniqueName } from './names';
import {
  ARGUMENTS,
  isUnlistedHome,
  soleMetastore,
  soleWorkspace,
  type ArgumentKey,
  type ArgumentsText,
  type QuestionText,
} from './question';
import type { Scenario } from './scenario';
import { isPrincipalType } from './types';

function argumentsText(scenario: Scenario, args: Arguments, workspace: Id | undefined): ArgumentsText {
  const write = (key: ArgumentKey, ref: Ref): string => {
    if (ARGUMENTS[key].typed) return refText(scenario, ref);
    if (typeof ref === 'string') return ref;
    const entity = scenario.get(ref);
    return isPrincipalType(entity.type)
      ? principalName(scenario, entity, workspace)
      : uniqueName(scenario, entity);
  };
  const entries = Object.entries(args) as [ArgumentKey, Ref | readonly Ref[] | undefined][];
  return Object.fromEntries(
    entries.flatMap(([key, value]) =>
      value === undefined
        ? []
        : [[key, typeof value === 'object' ? value.map((ref) => write(key, ref)) : write(key, value)]],
    ),
  );
}

/** The inverse of `resolveQuestion`. It names a workspace or metastore wherever the names alone would not settle it. */
export function questionText(scenario: Scenario, question: Question): QuestionText {
  const { object, via } = question;
  const who = scenario.get(question.who);
  const entity = typeof object === 'number' ? scenario.get(object) : undefined;
  const text: Mutable<QuestionText> = {
    who: who.type === 'localGroup' ? refText(scenario, who.id) : principalName(scenario, who),
    action: question.action,
    object: isUnlistedHome(object) ? `folder:${object}` : refText(scenario, object),
  };
  const sole = soleWorkspace(scenario);
  const own =
    entity && entity.type !== 'workspace' && sole === undefined
      ? scenario.enclosing(entity, 'workspace')
      : undefined;
  const workspace = scenario.find(question.workspace) ?? own;
  if (workspace) text.workspace = uniqueName(scenario, workspace);
  const settled = (workspace ?? scenario.find(sole))?.metastore ?? soleMetastore(scenario);
  const home =
    entity && entity.type !== 'metastore' ? scenario.enclosing(entity, 'metastore')?.id : undefined;
  const metastore = question.metastore ?? (home === settled ? undefined : home);
  if (metastore !== undefined) text.metastore = uniqueName(scenario, scenario.get(metastore));
  if (via !== undefined) text.via = typeof via === 'string' ? via : refText(scenario, via);
  if (question.with) text.with = argumentsText(scenario, question.with, workspace?.id ?? sole);
  return text;
}
