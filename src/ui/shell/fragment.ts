export type Params = Readonly<Record<string, string | undefined>>;

const DEFAULT_VIEW = 'ask';

export function parse(hash: string): { view: string; params: Params } {
  const [, view, query] = /^#?\/?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  return { view: view || DEFAULT_VIEW, params: Object.fromEntries(new URLSearchParams(query)) };
}

/** The fragment for a view, as in `#/ask?who=ana`. Parameters that are undefined or empty are left out. */
export function hrefOf(view: string, params: Params = {}): string {
  const given = Object.entries(params).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return `#/${view}${given.length > 0 ? '?' : ''}${new URLSearchParams(given).toString()}`;
}

/** A link that works from outside the page. */
export const absoluteHref = (view: string, params: Params): string =>
  new URL(hrefOf(view, params), location.href).href;
