/** A stretch of the source, as offsets. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

export type TokenKind = 'word' | 'quoted' | 'string' | 'body' | 'symbol' | 'unclosed';

export interface Token extends Span {
  readonly kind: TokenKind;
  /** The value, with quotes and escapes removed. */
  readonly text: string;
  /** What keywords and symbols are compared with. Empty for quoted text, which is never a keyword. */
  readonly key: string;
  readonly line: number;
  readonly startsLine: boolean;
}

/** Starts a comment that Databricks skips and Grantlab reads as SQL: how an export says what SQL cannot. */
export const DIRECTIVE = '-- grantlab:';

const DIRECTED = ['CREATE', 'ALTER', 'DROP', 'REVOKE'].map((verb) => `${DIRECTIVE} ${verb} `);
/** A name with line breaks in it. One that is only left open runs into the next name, or too far. */
const BROKEN_NAME = /`((?:[^`]|``){1,255})`(?![^\s;,.)])/y;
const WORD = /[\p{L}\p{N}\p{M}_]+/uy;
const SPACE = /[\s\u200b]/;
const CELL_BREAK = /--\s*COMMAND\s*-{4}/y;
/** As in Spark, a backslash at the end of its line carries a comment on to the next. */
const COMMENT_END = /\r|(?<!\\)\n/g;
const STATEMENT_INSIDE = /;[ \t\r]*\n\s*(?:GRANT|REVOKE|CREATE|ALTER|DROP|USE)\s/i;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', 0: '\0', '%': '\\%', _: '\\_' };
const BAD_QUOTE = -1;

/** Never fails: text that is left open becomes an `unclosed` token that ends with its line. */
export function tokenize(source: string): Token[] {
  return [...tokenBatches(source)].flat();
}

/** The tokens in runs of whole statements, so that a long script is never held as tokens all at once. */
export function tokenBatches(source: string): Iterable<Token[]> {
  return new Tokenizer(source).batches();
}

class Tokenizer {
  private tokens: Token[] = [];
  private at = 0;
  private line = 1;
  private startsLine = true;
  /** Where the last failed search for each closer stopped, so that no stretch is searched twice. */
  private readonly searched = new Map<string, number>();

  constructor(private readonly source: string) {}

  *batches(): Generator<Token[], void> {
    // A block may hold semicolons, and only splitting tells where it ends.
    let mayBeInBlock = false;
    while (this.at < this.source.length) {
      this.step();
      const key = this.tokens.at(-1)?.key;
      mayBeInBlock ||= key === 'BEGIN';
      if (key !== ';' || mayBeInBlock) continue;
      yield this.tokens;
      this.tokens = [];
    }
    yield this.tokens;
  }

  private step(): void {
    const { source, at } = this;
    const char = source.charAt(at);
    if (char === ' ' || SPACE.test(char)) return this.skipTo(at + 1);
    const pair = source.slice(at, at + 2);
    if (pair === '--') return this.lineComment();
    if (this.startsLine && source.startsWith('%sql', at)) return this.skipTo(at + '%sql'.length);
    if (pair === '/*') return this.blockComment();
    if (pair === '$$') return this.body();
    if (char === '`') return this.quotedName();
    if (char === "'" || char === '"') return this.string(at, false);
    if ((char === 'r' || char === 'R') && /['"]/.test(pair)) return this.string(at + 1, true);
    // A dot would otherwise join .5 to the word before it.
    if (char === '.' && /^\s\.\d/.test(source.slice(at - 1, at + 2))) this.push('word', '0', at, '0');
    WORD.lastIndex = at;
    const word = WORD.test(source) && source.slice(at, WORD.lastIndex);
    if (word) return this.push('word', word, at + word.length, word.toUpperCase());
    const symbol = pair === '||' || pair === '|>' || pair === '=>' ? pair : char;
    this.push('symbol', symbol, at + symbol.length, symbol);
  }

  private lineComment(): void {
    CELL_BREAK.lastIndex = this.at;
    if (CELL_BREAK.test(this.source)) this.push('symbol', ';', this.lineEnd(), ';');
    else if (DIRECTED.some((start) => this.source.startsWith(start, this.at)))
      this.skipTo(this.at + DIRECTIVE.length);
    else {
      COMMENT_END.lastIndex = this.at;
      this.skipTo(COMMENT_END.exec(this.source)?.index ?? this.source.length);
    }
  }

  /** Comments nest, as they do in Spark. One that is left open hides the rest of the text. */
  private blockComment(): void {
    const marks = /\/\*|\*\//g;
    marks.lastIndex = this.at;
    let depth = 0;
    for (let mark = marks.exec(this.source); mark; mark = marks.exec(this.source)) {
      depth += mark[0] === '/*' ? 1 : -1;
      if (depth === 0) return this.skipTo(marks.lastIndex);
    }
    this.push('unclosed', '/*', this.source.length);
  }

  private body(): void {
    const end = this.source.indexOf('$$', this.at + 2);
    if (end < 0) this.push('unclosed', '$$', this.lineEnd());
    else this.push('body', this.source.slice(this.at + 2, end), end + 2);
  }

  private quotedName(): void {
    const { source } = this;
    for (let end = this.at + 1; end < source.length && source[end] !== '\n'; end++) {
      if (source[end] !== '`') continue;
      if (source[end + 1] !== '`')
        return this.push('quoted', source.slice(this.at + 1, end).replaceAll('``', '`'), end + 1);
      end++;
    }
    BROKEN_NAME.lastIndex = this.at;
    const broken = BROKEN_NAME.exec(source)?.[1];
    if (broken) this.push('quoted', broken.replaceAll('``', '`'), BROKEN_NAME.lastIndex);
    else this.push('unclosed', '`', this.lineEnd());
  }

  private string(open: number, raw: boolean): void {
    const quote = this.source.charAt(open);
    const close = this.closingQuote(open, quote, raw);
    if (close === BAD_QUOTE) return this.push('unclosed', quote, this.lineEnd());
    const inside = this.source.slice(open + 1, close);
    this.push('string', raw ? inside : unescape(inside), close + 1);
  }

  private closingQuote(open: number, quote: string, raw: boolean): number {
    const { source } = this;
    const limit = open < (this.searched.get(quote) ?? 0) ? this.lineEnd() : source.length;
    let close = open + 1;
    while (close < limit && source[close] !== quote) close += !raw && source[close] === '\\' ? 2 : 1;
    // A stray apostrophe would otherwise pair with the next string's opener and swallow the statements between.
    const runaway = /\w/.test(source.charAt(close + 1)) && STATEMENT_INSIDE.test(source.slice(open, close));
    if (close < limit && !runaway) return close;
    if (limit === source.length) this.searched.set(quote, close);
    return BAD_QUOTE;
  }

  private lineEnd(): number {
    if (this.at < (this.searched.get('\n') ?? 0)) return this.searched.get('\n') ?? 0;
    const found = this.source.indexOf('\n', this.at);
    const end = found < 0 ? this.source.length : found;
    this.searched.set('\n', end);
    return end;
  }

  private push(kind: TokenKind, text: string, to: number, key = ''): void {
    this.tokens.push({ kind, text, key, from: this.at, to, line: this.line, startsLine: this.startsLine });
    this.skipTo(to);
    this.startsLine = false;
  }

  private skipTo(end: number): void {
    for (; this.at < end; this.at++) {
      if (this.source[this.at] !== '\n') continue;
      this.line++;
      this.startsLine = true;
    }
  }
}

function unescape(text: string): string {
  return text.replace(/\\(?:u([\da-fA-F]{4})|([^]))/g, (_, code: string | undefined, char: string) =>
    code ? String.fromCharCode(parseInt(code, 16)) : (ESCAPES[char] ?? char),
  );
}

export function isNamePart(token: Token | undefined): token is Token {
  return token?.kind === 'word' || token?.kind === 'quoted';
}

/** A set of keywords, from a list separated by spaces. */
export function keywords(list: string): ReadonlySet<string> {
  return new Set(list.split(/\s+/));
}
