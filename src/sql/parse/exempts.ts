import { PLAIN_FUNCTIONS, READER_FUNCTIONS } from './built-ins';
import { Cursor, SqlError } from './cursor';
import { mayShowInput } from './disclosure';
import type { Exempts } from './syntax';
import { isNamePart, keywords, tokenize, type Token } from './tokens';

// What an expression may come to, as a set of bits.
const TRUE = 1;
const FALSE = 2;
/** The function's first argument. Alone, it is unchanged. */
const INPUT = 4;
/** Something else that depends on the row alone. */
const OTHER = 8;
/** Depends on the reader in a way that is not a simple test. */
const OPAQUE = 16;

/** Gives TRUE, FALSE or both for "is the reader this principal, or in it?". */
type ReaderTest = (principal: string) => number;
type ExemptionTest = (reader: ReaderTest) => number;

const MAX_DEPTH = 50;
const MAX_TOKENS = 4000;
const ENDS_OPERAND = keywords(', ) AND OR WHEN THEN ELSE END');
const COMPARES = keywords('= < > ! IS IN LIKE ILIKE RLIKE REGEXP BETWEEN');
const BEFORE_A_BRACKET = keywords('AND OR NOT CASE WHEN THEN ELSE ANY ALL SOME DIV');
const GROUP_TESTS = ['IS_ACCOUNT_GROUP_MEMBER (', 'IS_MEMBER ('];
const USER_FUNCTIONS = ['CURRENT_USER ( )', 'SESSION_USER ( )', 'USER ( )', 'CURRENT_USER', 'SESSION_USER'];

export const UNKNOWN_EXEMPTS: Exempts = { principals: [], complete: false };

export interface Signature {
  /** The name of the first parameter. */
  readonly input: string | undefined;
  /** A function that returns a boolean is read as a row filter, and any other as a mask. */
  readonly returnsBoolean: boolean;
}

export function exemptsOfBody(sql: string, signature: Signature): Exempts {
  return findExempts(tokenize(sql), signature);
}

/** A principal is exempt if the body lets everything through for it, whatever other groups the reader is in. */
export function findExempts(tokens: readonly Token[], { input, returnsBoolean }: Signature): Exempts {
  if (tokens.length > MAX_TOKENS) return UNKNOWN_EXEMPTS;
  const parser = new BodyParser(new Cursor(tokens), input?.toLowerCase(), !returnsBoolean);
  let body: ExemptionTest;
  try {
    body = parser.whole();
  } catch (error) {
    if (error instanceof SqlError) return UNKNOWN_EXEMPTS;
    throw error;
  }
  const open = returnsBoolean ? TRUE : INPUT;
  const either = TRUE | FALSE;
  if (body(() => either) === open) return { principals: ['account users'], complete: true };
  const exempt = new Set(
    [...parser.tested].filter((name) => body((other) => (other === name ? TRUE : either)) === open),
  );
  const forOthers = body((name) => (exempt.has(name) ? FALSE : either));
  return { principals: [...exempt], complete: (forOthers & (open | INPUT | OPAQUE)) === 0 };
}

function choose(test: number, then: number, otherwise: number): number {
  const byRow = test & (INPUT | OTHER);
  // A choice made row by row lets only some rows through, unless both branches are the same.
  const rowwise = then === otherwise ? then : OTHER | ((then | otherwise) & (INPUT | OPAQUE));
  return (
    (test & TRUE ? then : 0) |
    (test & FALSE ? otherwise : 0) |
    (byRow ? rowwise : 0) |
    (test & OPAQUE ? (then === otherwise ? then : OPAQUE) : 0)
  );
}

const constant =
  (value: number): ExemptionTest =>
  () =>
    value;

class BodyParser {
  readonly tested = new Set<string>();
  private depth = 0;

  constructor(
    private readonly cursor: Cursor,
    private readonly input: string | undefined,
    private readonly isMask: boolean,
  ) {}

  whole(): ExemptionTest {
    this.cursor.take('SELECT');
    const body = this.or();
    this.cursor.expectEnd();
    return body;
  }

  private or(): ExemptionTest {
    if (++this.depth > MAX_DEPTH) this.cursor.fail('less nesting');
    const terms = [this.and()];
    while (this.cursor.take('OR')) terms.push(this.and());
    this.depth--;
    return (reader) => terms.map((term) => term(reader)).reduce((left, right) => choose(left, TRUE, right));
  }

  private and(): ExemptionTest {
    const terms = [this.not()];
    while (this.cursor.take('AND')) terms.push(this.not());
    return (reader) => terms.map((term) => term(reader)).reduce((left, right) => choose(left, right, FALSE));
  }

  private not(): ExemptionTest {
    const { cursor } = this;
    let negated = false;
    while (cursor.take('NOT', '!')) negated = !negated;
    const start = cursor.at;
    let value = this.simple();
    if (value && cursor.take('= FALSE', 'IS FALSE')) negated = !negated;
    else if (value) cursor.take('= TRUE', 'IS TRUE');
    if (!value || !this.atOperandEnd()) {
      cursor.at = start;
      value = this.anything();
    }
    const operand = value;
    return negated ? (reader) => choose(operand(reader), FALSE, TRUE) : operand;
  }

  private atOperandEnd(): boolean {
    return this.cursor.done || ENDS_OPERAND.has(this.cursor.key());
  }

  private simple(): ExemptionTest | undefined {
    const { cursor } = this;
    if (cursor.take('TRUE')) return constant(TRUE);
    if (cursor.take('FALSE')) return constant(FALSE);
    if (cursor.take('CASE WHEN')) return this.cases();
    if (cursor.take('IF (', 'IFF (')) {
      const [test, then, otherwise] = cursor.list(() => this.or());
      cursor.expect(')');
      return test && then && otherwise && ((reader) => choose(test(reader), then(reader), otherwise(reader)));
    }
    if (cursor.key(1) !== 'SELECT' && cursor.sees('(')) return cursor.parenthesised(() => this.or());
    if (cursor.take(...GROUP_TESTS)) return this.principalTest(')');
    if (cursor.take(...USER_FUNCTIONS)) {
      if (cursor.take('IN (')) return this.principalTest(')');
      return cursor.take('= =', '=') ? this.principalTest() : undefined;
    }
    // A parameter may be written after its function's name.
    if (cursor.key(1) === '.') cursor.at += 2;
    if (!this.isInput(cursor.next('an expression'))) return undefined;
    // What a mask does with an empty value neither shows nor hides anything.
    if (this.isMask && cursor.take('IS NOT NULL')) return constant(TRUE);
    if (this.isMask && cursor.take('IS NULL')) return constant(FALSE);
    const isEmptiness = this.isMask && cursor.sees('=') && cursor.peek(1)?.text === '';
    if (isEmptiness) cursor.at += 2;
    return constant(isEmptiness ? FALSE : INPUT);
  }

  private isInput(token: Token): boolean {
    return isNamePart(token) && token.text.toLowerCase() === this.input;
  }

  private principalTest(closer?: string): ExemptionTest | undefined {
    const { cursor } = this;
    const names: string[] = [];
    do {
      if (cursor.peek()?.kind !== 'string') return undefined;
      names.push(cursor.string('a principal'));
    } while (closer && cursor.take(','));
    if (closer && !cursor.take(closer)) return undefined;
    for (const name of names) this.tested.add(name);
    return (reader) => names.map(reader).reduce((left, right) => choose(left, TRUE, right));
  }

  private cases(): ExemptionTest {
    const { cursor } = this;
    const branches: [ExemptionTest, ExemptionTest][] = [];
    do {
      const test = this.or();
      cursor.expect('THEN');
      branches.push([test, this.or()]);
    } while (cursor.take('WHEN'));
    const otherwise = cursor.take('ELSE') ? this.or() : constant(FALSE);
    cursor.expect('END');
    return (reader) =>
      branches.reduceRight(
        (rest, [test, then]) => choose(test(reader), then(reader), rest),
        otherwise(reader),
      );
  }

  /** Any other operand, of which all that matters is whether it can depend on the reader, or show the input. */
  private anything(): ExemptionTest {
    const { cursor } = this;
    const start = cursor.at;
    let [opaque, depth, betweens, usesRow, compares] = [false, 0, 0, false, false];
    while (
      !cursor.done &&
      (depth > 0 || !this.atOperandEnd() || (cursor.key() === 'AND' && betweens-- > 0))
    ) {
      opaque ||= this.seesRoutine();
      const { key, kind, text } = cursor.next('an expression');
      if (key === '(' || key === 'CASE') depth++;
      else if (key === ')' || key === 'END') depth--;
      else if (key === 'BETWEEN' && depth === 0) betweens++;
      opaque ||= READER_FUNCTIONS.has(key) || key === 'SELECT' || key === 'FROM';
      usesRow ||= kind === 'quoted' || (kind === 'word' && /^\D/.test(text));
      compares ||= depth === 0 && COMPARES.has(key);
    }
    // `1 = 1` is a constant, but which one is not worked out.
    if (opaque || (compares && !usesRow)) return constant(OPAQUE);
    const operand = cursor.tokens.slice(start, cursor.at);
    return constant(
      !compares && mayShowInput(operand, (token) => this.isInput(token)) ? OTHER | INPUT : OTHER,
    );
  }

  /** A call of anything but a function that is known to be built in. */
  private seesRoutine(): boolean {
    const { cursor } = this;
    if (!isNamePart(cursor.peek()) || cursor.key(1) !== '(') return false;
    const known = [PLAIN_FUNCTIONS, COMPARES, BEFORE_A_BRACKET];
    return cursor.key(-1) === '.' || !known.some((names) => names.has(cursor.key()));
  }
}
