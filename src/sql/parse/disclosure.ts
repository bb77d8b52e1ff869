import { DIGESTS } from './built-ins';
import { isNamePart, type Token } from './tokens';

/** How many characters a mask may leave, in all: fewer than a date or a national id has. */
const MOST_SHOWN = 6;

/**
 * The calls that are known to hide their input, with how much they leave: a number, or what the pattern captures.
 * In a call's text, § is what may show the input, @ is the place of an at sign, # its length, and _ is any other inner call.
 */
const HIDING: readonly (readonly [RegExp, number?])[] = [
  [/^(?:LEFT|RIGHT)\([^,]*,(\d+)\)$/],
  [/^SUBSTR(?:ING)?\([^,]*,(?:-|[^,§]*,)(\d+)\)$/],
  [/^SUBSTR(?:ING)?\(§,(?:[5-9]|[1-9]\d+)\)$/, MOST_SHOWN],
  [/^SUBSTR(?:ING)?\(§,#-[0-5]\)$/, MOST_SHOWN],
  // The domain of an address.
  [/^(?:SUBSTR(?:ING)?\(§,@(?:\+1)?\)|SPLIT_PART\(§,'@',(?:2|-1)\)|SUBSTRING_INDEX\(§,'@',-1\))$/, 0],
  [/^(?:SPLIT\(§,'@'\)\[1\]|REGEXP_EXTRACT\(§,'DOMAIN'(?:,1)?\))$/, 0],
  [/^REGEXP_REPLACE\(§,'ALL','@?'\)$/, 0],
  // A NULL in place of a character keeps those of its kind. The fourth kind is neither letters nor digits.
  [/^MASK\(§(?:(?:,'@?')*|(?:,'@?'){3},NULL)\)$/, 0],
  [/^(?:B?ROUND|FLOOR|CEIL(?:ING)?)\(§(?:,-[1-9]|\/(?:[2-9]|[1-9]\d+))\)$/, MOST_SHOWN],
  [/^(?:DATE_TRUNC\('PERIOD',§\)|TRUNC\(§,'PERIOD'\))$/, MOST_SHOWN],
  [/^YEAR\(/, 4],
  [/^(?:QUARTER|MONTH|DAY|DAYOFWEEK|WEEKDAY|HOUR|MINUTE)\(/, 2],
];

/** What the patterns ask of a string. */
const STRING_SHAPES = Object.entries({
  '@': /^@$/,
  PERIOD: /^(?:YEAR|YYYY|QUARTER|MONTH|MM)$/i,
  // Regular expressions for every letter and digit, or for all before an at sign.
  ALL: /^(?:(?:\.|\\[wS]|\[(?:a-zA-Z|A-Za-z)0-9\])[+*]?|\^\.[+*]\$?|\^?\[\^@\][+*])$/,
  DOMAIN: /^(?:\^?\.[+*])?@\(\.[+*]\)\$?$/,
  // A replacement that gives back part of what it replaces.
  GROUP: /\$/,
});

function shapeOf({ kind, key, text }: Token): string {
  if (kind !== 'string') return key || '_';
  return `'${STRING_SHAPES.find(([, pattern]) => pattern.test(text))?.[0] ?? ''}'`;
}

/** What stands for a call that hides the input, in the call around it. */
function standInFor(call: string): string {
  if (/^(?:INSTR\(§,'@'|(?:LOCATE|POSITION)\('@'(?:,|IN)§)\)$/.test(call)) return '@';
  return /^(?:LEN|(?:CHAR_)?LENGTH)\(§\)$/.test(call) ? '#' : '_';
}

function shownBy(call: string): number | undefined {
  if (DIGESTS.has(call.slice(0, call.indexOf('(')))) return 0;
  for (const [pattern, shown] of HIDING) {
    const match = pattern.exec(call);
    if (match) return shown ?? Number(match[1]);
  }
  return undefined;
}

/** Whether the input may be read in what an expression gives, whole or as pieces that make it up. */
export function mayShowInput(tokens: readonly Token[], isInput: (token: Token) => boolean): boolean {
  const outer: string[] = [];
  let [text, shown] = ['', 0];
  for (const [at, token] of tokens.entries()) {
    const [before, after] = [tokens[at - 1], tokens[at + 1]];
    if (token.key === '(') {
      outer.push(text);
      text = `${isNamePart(before) ? before.key : ''}(`;
    } else if (token.key === ')') {
      const index = after?.key === '[' ? tokens.slice(at + 1, at + 4).map(shapeOf) : [];
      const call = `${text})${index.join('')}`;
      const left = call.includes('§') ? shownBy(call) : 0;
      shown += left ?? 0;
      text = (outer.pop() ?? '') + (left === undefined ? '§' : standInFor(call));
    } else if (!isNamePart(token) || after?.key !== '(') text += isInput(token) ? '§' : shapeOf(token);
  }
  return shown > MOST_SHOWN || [...outer, text].join().includes('§');
}
