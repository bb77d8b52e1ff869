import { Refusal } from '../../model/refusal';
import { compareText, type Primitive } from './values';

export type Operator = '||' | '&&' | '==' | '!=' | '<' | '<=' | '>' | '>=' | '+' | '-' | '*' | '/' | '%';

export interface ForExpression {
  readonly kind: 'for';
  readonly keyName?: string;
  readonly valueName: string;
  readonly collection: Expression;
  /** With a key, it makes an object. */
  readonly key?: Expression;
  readonly value: Expression;
  readonly isGrouped?: boolean;
  readonly condition?: Expression;
}

export type Expression =
  | { readonly kind: 'literal'; readonly value: Primitive }
  | { readonly kind: 'name'; readonly name: string }
  | { readonly kind: 'template' | 'tuple'; readonly items: readonly Expression[] }
  | { readonly kind: 'object'; readonly items: readonly (readonly [key: Expression, value: Expression])[] }
  | { readonly kind: 'index'; readonly of: Expression; readonly key: Expression }
  /** `each` speaks of the element by the name `SPLAT_ITEM`. */
  | { readonly kind: 'splat'; readonly of: Expression; readonly each: Expression }
  | {
      readonly kind: 'call';
      readonly name: string;
      readonly args: readonly Expression[];
      readonly spreads: boolean;
    }
  /** `join` runs the texts of a template's `for` together. */
  | { readonly kind: 'not' | 'negate' | 'join'; readonly of: Expression }
  | {
      readonly kind: 'binary';
      readonly operator: Operator;
      readonly left: Expression;
      readonly right: Expression;
    }
  | { readonly kind: 'if'; readonly condition: Expression; readonly yes: Expression; readonly no: Expression }
  | ForExpression;

export const SPLAT_ITEM = '*';

export const literal = (value: Primitive): Expression => ({ kind: 'literal', value });

export interface Attribute {
  readonly value: Expression;
  readonly file: string;
  readonly line: number;
}

export interface HclBody {
  readonly attributes: ReadonlyMap<string, Attribute>;
  readonly blocks: readonly HclBlock[];
}

export interface HclBlock extends HclBody {
  readonly type: string;
  readonly labels: readonly string[];
  readonly file: string;
  readonly line: number;
}

/** Without places and descriptions, so that comments and layout make no difference. */
export const codeText = (code: unknown): string =>
  JSON.stringify(code, (key, value: unknown) => {
    if (key === 'file' || key === 'line') return undefined;
    if (typeof value === 'bigint') return String(value);
    return value instanceof Map
      ? [...value].filter(([name]) => name !== 'description').sort(([a], [b]) => compareText(a, b))
      : value;
  });

/** Never quotes the text, which may hold secrets. */
export class SyntaxFault extends Refusal {
  constructor(
    readonly line: number,
    cause: string,
  ) {
    super(cause);
  }
}

/** The steps of a plain reference such as `module.a["x"].b`, or nothing for any other expression. */
export function stepsOf(expression: Expression): Primitive[] | undefined {
  const steps: Primitive[] = [];
  let at = expression;
  for (; at.kind === 'index' && at.key.kind === 'literal'; at = at.of) steps.push(at.key.value);
  return at.kind === 'name' ? [at.name, ...steps.reverse()] : undefined;
}
