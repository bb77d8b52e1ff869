import * as v from 'valibot';
import { Refusal } from '../model/refusal';

/** No scheme, no leading slash and no way up: a listed file is always inside library/. */
const INSIDE = /^(?!\/|(?:.*\/)?\.\.(?:\/|$))[^:\\]+$/;

const INDEX = v.object({
  title: v.optional(v.string()),
  items: v.array(
    v.object({
      file: v.pipe(v.string(), v.regex(INSIDE, 'It must be the path of a file inside library/')),
      title: v.optional(v.string()),
      summary: v.optional(v.string()),
    }),
  ),
});

export type LibraryIndex = v.InferOutput<typeof INDEX>;
export type LibraryItem = LibraryIndex['items'][number];

/** Reads the list of a host's own lessons and scenarios. */
export function readLibraryIndex(text: string): LibraryIndex {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), INDEX), text);
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  const place = v.getDotPath(issue);
  throw new Refusal(`library/index.json cannot be read${place ? ` at ${place}` : ''}. ${issue.message}.`);
}

export const libraryUrl = (file: string): string =>
  `./library/${file.split('/').map(encodeURIComponent).join('/')}`;
