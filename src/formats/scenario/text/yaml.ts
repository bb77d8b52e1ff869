import {
  constructFromEvents,
  defineScalarTag,
  EVENT_ID,
  FAILSAFE_SCHEMA,
  mergeTag,
  NOT_RESOLVED,
  nullCoreTag,
  parseEvents,
  YAMLException,
  type Event,
  type ScalarTagDefinition,
  type Schema,
} from 'js-yaml';
import { LIMITS, megabytes, TOO_DEEP } from '../limits';
import { UnreadableText, type ParsedText, type TextProblem } from './tree';
import { yamlTree } from './yaml-tree';

/** A number or flag only where it reads back as typed, so that `15.10`, `007` and 64-bit ids stay whole. */
function exactTag(name: string, first: string, convert: (text: string) => unknown): ScalarTagDefinition {
  return defineScalarTag<unknown>(`tag:yaml.org,2002:${name}`, {
    implicit: true,
    implicitFirstChars: [...first],
    identify: () => false,
    resolve: (text, explicit) =>
      String(convert(text)) === text ? convert(text) : explicit ? text : NOT_RESOLVED,
  });
}

/** Leaves `<<` as a key, for a reader that merges in its own way. */
export const UNMERGED = FAILSAFE_SCHEMA.withTags(
  nullCoreTag,
  exactTag('bool', 'tf', (text) => text === 'true'),
  exactTag('int', '-0123456789', Number),
  exactTag('float', '', Number),
);
const MERGED = UNMERGED.withTags(mergeTag);

const ADVICE: readonly (readonly [RegExp, string])[] = [
  [/deficient indentation/, 'Close the bracket or quote above, or indent this line further than its key.'],
  [
    /bad indentation of a mapping/,
    'Line the key up with its neighbours, and quote text that has ": " in it.',
  ],
  [/missed comma/, 'Add the comma, or quote text that has ": " in it.'],
  [/complex keys/, 'Quote text that has braces or brackets in it.'],
];

/** What pasted text brings along, and the parser reports as something else. */
const STRAYS: readonly (readonly [RegExp, string])[] = [
  [/^<{7} /m, 'A merge conflict starts here. Resolve it first.'],
  [/^```/m, 'A code fence is no part of a scenario. Delete the lines with ```.'],
  [/^[ \t]*\/\//m, 'YAML comments start with #, and JSON has none. Delete this line.'],
  [/(?<=^|[ :-])\u00a0/m, 'This is a no-break space. Replace it with an ordinary one.'],
];

function problemOf({ reason, mark }: YAMLException, text: string): TextProblem {
  const offset = mark?.position ?? 0;
  if (/maxDepth/.test(reason)) return { offset, message: TOO_DEEP };
  for (const [pattern, message] of STRAYS) {
    const at = text.search(pattern);
    if (at >= 0 && at <= offset + 1) return { offset: at, message };
  }
  const advice = ADVICE.find(([pattern]) => pattern.test(reason))?.[1];
  return { offset, message: `This is not valid YAML: ${reason}.${advice ? ` ${advice}` : ''}` };
}

/** Aliases share their values, so a few lines can stand for more than could ever be read. */
function checkExpansion(data: unknown, text: string, offset: number): void {
  let room = text.length + LIMITS.aliasedSize;
  const walk = (value: unknown, depth: number): void => {
    room -= typeof value === 'string' ? value.length + 1 : 1;
    if (room < 0 || depth > LIMITS.nesting) {
      const tooMuch = `The aliases in this file repeat more than ${megabytes(LIMITS.aliasedSize)}, which is the limit.`;
      throw new UnreadableText([{ offset, message: room < 0 ? tooMuch : TOO_DEEP }]);
    }
    if (typeof value !== 'object' || value === null) return;
    if (!Array.isArray(value)) for (const key in value) room -= key.length;
    for (const item of Object.values(value)) walk(item, depth + 1);
  };
  walk(data, 0);
}

function construct(
  events: Event[],
  source: string,
  schema: Schema,
): { documents: unknown[]; mayRepeatKeys: boolean } {
  try {
    return { documents: constructFromEvents(events, { source, schema }), mayRepeatKeys: false };
  } catch (error) {
    if (!(error instanceof YAMLException) || !error.reason.includes('duplicated')) throw error;
    return { documents: constructFromEvents(events, { source, schema, json: true }), mayRepeatKeys: true };
  }
}

export function parseYaml(text: string, schema = MERGED): ParsedText {
  try {
    const events = parseEvents(text, { maxDepth: LIMITS.nesting });
    const { documents, mayRepeatKeys } = construct(events, text, schema);
    const filled = documents.filter((document) => document !== null);
    if (filled.length > 1) {
      const offset = Math.max(0, text.lastIndexOf('\n---') + 1);
      throw new UnreadableText([{ offset, message: 'A file holds one scenario, but "---" starts another.' }]);
    }
    const [data] = filled;
    const alias = events.find((event) => event.type === EVENT_ID.ALIAS);
    if (alias) checkExpansion(data, text, alias.anchorStart - 1);
    return {
      format: 'yaml',
      data,
      mayRepeatKeys,
      tree: () => yamlTree(text, events, documents.indexOf(data)),
    };
  } catch (error) {
    throw error instanceof YAMLException ? new UnreadableText([problemOf(error, text)]) : error;
  }
}
