import type { ArgumentsText, QuestionText } from '../../model/question';
import { hrefOf, type Params } from '../shell/fragment';

const KEYS = ['who', 'action', 'object', 'workspace', 'metastore', 'via'] as const;
const ARGUMENT = 'with.';

/** A question as address parameters: `who=ana&action=grant&with.privilege=SELECT`. A list has one item to a line. */
export function questionParams(question: Partial<QuestionText>): Params {
  const args = Object.entries<string | readonly string[]>(question.with ?? {});
  return {
    ...Object.fromEntries(KEYS.map((key) => [key, question[key]])),
    ...Object.fromEntries(args.map(([key, value]) => [ARGUMENT + key, [value].flat().join('\n')])),
  };
}

/** The address that opens a question's stepped decision. */
export const askHref = (question: Partial<QuestionText>): string => hrefOf('ask', questionParams(question));

/** The inverse of `questionParams`. Other parameters are passed over. */
export function questionIn(params: Params): Partial<QuestionText> {
  const args = Object.entries(params).flatMap(([name, value]) => {
    const key = name.slice(ARGUMENT.length);
    return name.startsWith(ARGUMENT) && value ? [[key, key === 'reads' ? value.split('\n') : value]] : [];
  });
  return {
    ...Object.fromEntries(KEYS.flatMap((key) => (params[key] ? [[key, params[key]]] : []))),
    ...(args.length > 0 && { with: Object.fromEntries(args) as ArgumentsText }),
  };
}
