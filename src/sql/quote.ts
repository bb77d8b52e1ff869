import { unicodeEscape } from '../model/unicode-escape';

/** Words that Databricks reserves, or that would be read as part of the statement around a name. */
const KEYWORDS = new Set(
  `all alter and anonymous anti any array as between both by cascade case catalog check clean column comment
  connection constraint create credential cross current_user database default delete deny describe distinct drop
  else end except exists external false for foreign from full function grant group having identifier if in inner
  insert intersect into is join lateral left like limit mask materialized merge metastore metric minus model
  namespace natural not null on option or order owner primary procedure provider recipient registered revoke
  right row schema select semi server service session_user set share show storage stream streaming table then
  to true union unique update use user using values view volume when where with`.split(/\s+/),
);

/** Always in backticks, as Databricks writes principals. */
export function quotePrincipal(name: string): string {
  return `\`${name.replaceAll('`', '``')}\``;
}

/** One part of a name, in backticks unless it is a plain word. */
export function quoteIdentifier(part: string): string {
  return /^[a-z_]\w*$/i.test(part) && !KEYWORDS.has(part.toLowerCase()) ? part : quotePrincipal(part);
}

/** A full name. Unity Catalog allows no dot inside a part. */
export function quoteName(name: string): string {
  return name.split('.').map(quoteIdentifier).join('.');
}

/** Control characters are escaped, and so is `$`, which notebooks would take for a placeholder or a body. */
export function quoteString(text: string): string {
  const escaped = text
    .replace(/['\\]/g, '\\$&')
    .replace(/\p{Cc}|\$(?=[${])/gu, (char) => (char === '\n' ? '\\n' : unicodeEscape(char)));
  return `'${escaped}'`;
}

/** A comment that ends where the text does. A backslash at the end of a line would make the next a comment too. */
export function sqlComment(text: string): string {
  return text
    .split(/[\r\n\u2028\u2029]+/)
    .map((line) => `-- ${line.replace(/\\$/, unicodeEscape)}`)
    .join('\n');
}

/** A number, truth value or NULL, which needs no quotes. */
export const isPlainLiteral = (text: string): boolean =>
  /^(?:[-+]?\d+(?:\.\d+)?(?:e[-+]?\d+)?(?:bd|[dflsy])?|true|false|null)$/i.test(text);

/** A constant as the API spells it. Whatever is not one whole literal is text. */
export function quoteConstant(text: string): string {
  const isQuoted = /^(?:'(?:[^'\\\p{Cc}$]|\\\P{Cc})*'|"(?:[^"\\\p{Cc}$]|\\\P{Cc})*")$/u.test(text);
  return isQuoted || isPlainLiteral(text) ? text : quoteString(text.replace(/^'(.*)'$/s, '$1'));
}
