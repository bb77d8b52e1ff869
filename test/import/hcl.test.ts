import fc from 'fast-check';
import { expect, test } from 'vitest';
import { evaluate } from '../../src/import/hcl/evaluate';
import { jsonText } from '../../src/import/hcl/functions/encodings';
import { constantScope, PURE_FUNCTIONS } from '../../src/import/hcl/functions/library';
import { PastLimit } from '../../src/import/hcl/limits';
import { parseBody } from '../../src/import/hcl/parse-body';
import { parseExpression } from '../../src/import/hcl/parse-expression';
import { bind, Budget } from '../../src/import/hcl/scope';
import { SyntaxFault } from '../../src/import/hcl/syntax';
import { convert, typeOf } from '../../src/import/hcl/types';
import { Identities } from '../../src/import/hcl/unknowns';
import { hasUnknown, UnknownValue, ValueFault, type HclValue } from '../../src/import/hcl/values';
import { parseJsonConfig } from '../../src/import/terraform/source/json-syntax';
import { orRefusal, Refusal } from '../../src/model/refusal';

const runs = (usual: number) => ({ seed: 17, numRuns: Number(process.env.FUZZ_RUNS ?? usual) });
const valueOf = (text: string, u: HclValue = new UnknownValue('u')): HclValue =>
  evaluate(parseExpression(text), bind(constantScope(new Budget()), 'u', u));
const plain = (value: HclValue): unknown => JSON.parse(jsonText(value));

test.each<[string, unknown]>([
  ['1 + 2 * 3 - -4 % 3', 8],
  ['8 - 2 - 1', 5],
  ['0.1 + 0.2 == 0.3', true],
  ['tostring(9007199254740993 + 2)', '9007199254740995'],
  ['false ? "a" : true ? "b" : "c"', 'b'],
  ['true ? 1 : "a"', '1'],
  ['true ? "a" : {}.missing', 'a'],
  ['1 == "1"', false],
  ['tolist([]) == []', false],
  ['{ a = upper("x"), "b c": 2\n (lower("K")) = null }', { a: 'X', 'b c': 2, k: null }],
  ['"${"a"} ${"b"} $${c} %%{d} \\u00e9\\n"', 'a b ${c} %{d} é\n'],
  ['"${[1]}"', [1]],
  ['"%{ for i, x in ["a", "b"] ~} ${i}%{ if i > 0 }${x}%{ else }-%{ endif }%{~ endfor }"', '0-1b'],
  ['<<-EOT\n    a\n\n      ${"b"}\n  EOT\n', 'a\n\n  b\n'],
  ['[for k, v in { b = 1, a = 2, C = 3 } : k if v > 1]', ['C', 'a']],
  ['{ for x in ["ab", "ac", "b"] : substr(x, 0, 1) => x... }', { a: ['ab', 'ac'], b: ['b'] }],
  ['[for k, v in toset(["b", "a", "b"]) : "${k}${v}"]', ['aa', 'bb']],
  ['[{ a = [1, 2] }, { a = [3, 4] }][*].a[0]', [1, 3]],
  ['[{ a = [1, 2] }, { a = [3, 4] }].*.a[0]', [1, 2]],
  ['[null[*], "a"[*], [[7]].0.0]', [[], ['a'], 7]],
  ['merge([{ a = 1 }, null, { a = 2, b = 3 }]...)', { a: 2, b: 3 }],
  ['flatten([["a"], [toset(["c", "b"])], []])', ['a', 'b', 'c']],
  [
    'setproduct(["a", "b"], [1])',
    [
      ['a', 1],
      ['b', 1],
    ],
  ],
  [
    '[try({}.a, "x"), can({}.a), coalesce("", null, "y"), lookup({ a = null }, "a", 1)]',
    ['x', false, 'y', null],
  ],
  ['replace("a.b-c", "/(\\\\w)[.-]/", "$${1}_")', 'a_b_c'],
  ['replace("a.b", ".", "$&")', 'a$&b'],
  ['regex("(?P<team>[a-z]+)@(?i:X)", "ops@x")', { team: 'ops' }],
  ['format("%s_%03d %q %-3s| %.1f %[1]v", "a", 7, "b", "c", 1.26)', 'a_007 "b" c  | 1.3 a'],
  ['formatlist("%s.%s", "c", ["a", "b"])', ['c.a', 'c.b']],
  [
    'yamldecode("a: [yes, n, \'no\', 010]\\nb: &x {c: 1}\\nd: {<<: *x}")',
    { a: [true, false, 'no', 10], b: { c: 1 }, d: { c: 1 } },
  ],
  [
    'yamldecode("- &a {k: 1}\\n- &b {k: 2}\\n- {<<: [*a, *b]}\\n- {k: 3, <<: *a}\\n- {<<: *a, <<: {}, j: <<}") == [{k = 1}, {k = 2}, {k = 2}, {k = 1}, {k = 1, j = "<<"}]',
    true,
  ],
  ['yamldecode("[2024_01, 0x1F, 1.50]")', ['2024_01', 31, 1.5]],
  ['tomap({ a = { on = true, name = "x" }, b = { name = "y" } }).a.on', 'true'],
  ['tolist([{ on = true, name = "x" }, { on = false, name = "y" }])[0].on', true],
  ['(true ? { on = true, name = "x" } : {}).on', 'true'],
  ['[for key, _ in (true ? ["a", "a"] : toset([])) : key]', ['a']],
  ['[for key, _ in (true ? toset(["a"]) : tolist([])) : key]', [0]],
  ['[(false ? ["a"] : []) == [], compact([""]) == [], keys(tomap({})) == []]', [false, false, false]],
  ['[(false ? ["a"] : ["b"]) == ["b"], flatten([]) == [], keys({}) == []]', [true, true, true]],
  ['[lookup(tomap({ a = "b" }), "c", 5), lookup({ a = "b" }, "c", 5)]', ['5', 5]],
  ['[concat(tolist([1]), tolist(["a"]))[0], concat([1], ["a"])[0]]', ['1', 1]],
  ['[for id in setsubtract([1, 2], ["2"]) : id]', ['1']],
  ['matchkeys(["a", "b"], [1, 2], ["2"])', ['b']],
  ['tostring(yamldecode("9007199254740993"))', '9007199254740993'],
  ['csvdecode("a,b\\n1,\\"x,y\\"\\n")', [{ a: '1', b: 'x,y' }]],
  [
    '[length([u]), false && u, u || true, keys({ a = u }), contains(["a", u], "a")]',
    [1, false, true, ['a'], true],
  ],
])('%s', (text, expected) => {
  expect(plain(valueOf(text))).toEqual(expected);
});

test.each([
  'try(u.a, [])',
  'try([u.a], [])',
  'try([["x", tonumber(u)]][0], ["y"])[0]',
  'can(u)',
  'u ? 1 : 1',
  '[for x in u : x]',
  '[for x in [1] : x if u]',
  'flatten([u])',
  'length(toset([u, "a"]))',
  'contains([u], "a")',
  'coalesce(u, "a")',
  '{ (u) = 1 }',
  'u[*].a',
  'u == null',
  'try(timestamp(), 1)',
  'sensitive("a")',
])('%s is not known', (text) => expect(valueOf(text)).toBeInstanceOf(UnknownValue));

test.each([
  '{ for x in [1, 1] : x => x }',
  '"${null}a"',
  '[1][1]',
  '"a" + 1',
  'merge({}, [])',
  'format("%s")',
])('%s is an error', (text) => expect(() => valueOf(text)).toThrow(ValueFault));

test('a type converts, drops what it lacks, and fills optional attributes at every depth', () => {
  const type =
    'map(object({ n = string, o = optional(object({ p = optional(set(string), ["b", "a"]) }), {}), q = optional(bool) }))';
  const value = convert(
    valueOf('{ k = { n = 1, extra = 2 } }'),
    typeOf(parseExpression(type), (each) => evaluate(each, constantScope(new Budget()))),
  );
  expect(plain(value)).toEqual({ k: { n: '1', o: { p: ['a', 'b'] }, q: null } });
});

test.each([
  ['a = 1\nb = "x\nc = 2', 2, 'not closed'],
  ['a {\n b {\n }\n', 1, 'never closed'],
  ['\n\na = <<E\nx\n', 3, 'never closed'],
  ['a = 1\na = 2', 2, 'set twice'],
  ['/* x\n */ a = 1 b = 2', 2, 'A new line'],
  ['a = "%{ if true }x"', 1, 'no endif'],
  [`a = ${'['.repeat(100_000)}`, 1, 'nested more than'],
  [`a = "${'%{if a}'.repeat(100_000)}"`, 1, 'nested more than'],
])('a syntax error names its line (%#)', (text, line, cause) => {
  expect(orRefusal(() => parseBody(text, 'f'))).toMatchObject({
    line,
    message: expect.stringContaining(cause),
  });
});

test.each([
  '[for a in range(999) : [for b in range(999) : [for c in range(999) : 1]]]',
  'setproduct(range(999), range(999), range(999))',
  'format("%999999999s", "")',
  `${'[for x in [[u, u]] : [for u in [[x, x]] : '.repeat(15)}u${'][0]][0]'.repeat(15)}`,
  Array(5000).fill('1').join('+'),
])('too much is refused (%#)', (text) => expect(() => valueOf(text, 1)).toThrow(PastLimit));

test('a pattern cannot take for ever', () => {
  expect(valueOf(`can(regex("^(a+)+$", "${'a'.repeat(500)}b"))`)).toBe(false);
});

const PIECES = [
  ...'{}[]()"\'\\=:,.?*!-+<>&|#/~$%\n\r\t '.split(''),
  ...[
    '${',
    '%{',
    '~}',
    '<<E\n',
    '<<-E\n',
    '\nE\n',
    '/*',
    '*/',
    '...',
    '=>',
    '::',
    '[*]',
    '\\u12',
    '1e999',
    '\ud83d',
    'é',
  ],
  ...['for ', ' in ', 'if ', 'else', 'endif', 'endfor', 'a', 'a = ', 'b {', '0', 'null'],
];
const SAMPLE = `resource "t" "n" {
  a = { for k, v in var.x : k => [v.*.b, f(v...)] if !v.c } # note
  b = <<-E
    x \${a ? "\\n\${b}" : 1.5} %{ for c in d ~}y%{ endfor }
    E
  dynamic "g" { for_each = [1, (2)] }
}\n`;
const JSON_SAMPLE =
  '{"resource":{"t":{"n":{"a":"${x}","dynamic":{"g":{"for_each":[1],"content":{}}}}}},"variable":{"v":{"type":"list(any)"}}}';

test('damaged text is parsed or refused at one of its lines', () => {
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(6), fc.constantFrom('', ...PIECES)), { maxLength: 12 });
  fc.assert(
    fc.property(fc.constantFrom('', 'a = ', 'a = "', SAMPLE, JSON_SAMPLE), edits, (start, changes) => {
      const text = changes.reduce((all, [place, cut, piece]) => {
        const at = all.length - (place % (all.length + 1));
        return all.slice(0, at) + piece + all.slice(at + cut);
      }, start as string);
      const result = orRefusal(() => (start === JSON_SAMPLE ? parseJsonConfig : parseBody)(text, 'f'));
      return (
        !(result instanceof Refusal) ||
        (result instanceof SyntaxFault && result.line >= 1 && result.line <= text.split(/[\r\n]/).length)
      );
    }),
    runs(5000),
  );
});

// Not `try`: as in Terraform, a part whose value is not needed may still fail once it is known.
const { expression } = fc.letrec<{ expression: string }>((tie) => {
  const e = tie('expression');
  const shaped = (...shapes: string[]) =>
    fc
      .tuple(fc.constantFrom(...shapes), fc.array(e, { minLength: 3, maxLength: 3 }))
      .map(([shape, parts]) => {
        let at = 0;
        return shape.replaceAll('@', () => parts[at++]!);
      });
  const functions = [...PURE_FUNCTIONS.keys()].flatMap((name) => [
    `${name}(@)`,
    `${name}(@, @)`,
    `${name}(@, @, @)`,
  ]);
  return {
    expression: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(
        'u',
        'u',
        '0',
        '2',
        '-1.5',
        '"a"',
        '""',
        '"%d"',
        'true',
        'false',
        'null',
        '[]',
        '["a", "b"]',
        '{ a = "b" }',
      ),
      shaped(
        '[@, @]',
        '{ a = @ }',
        '(@ ? @ : @)',
        '(@ == @)',
        '(@ && @)',
        '(@ || @)',
        '(@ / @)',
        '(@)[@]',
        '(@).a',
        '(@)[*]',
        '"x${@}"',
        '[for u in @ : @ if @]',
        '{ for k, v in @ : k => @ }',
      ),
      shaped(...functions),
    ),
  };
});
const INPUTS = ['"a"', '0', 'true', 'null', '[]', '["a"]', '{ a = 1 }'].map((text) => valueOf(text));

test('what is known without an input is what every input gives', () => {
  fc.assert(
    fc.property(expression, (text) => {
      const open = orRefusal(() => valueOf(text));
      if (open instanceof Refusal || hasUnknown(open)) return;
      for (const input of INPUTS) {
        const value = orRefusal(() => valueOf(text, input));
        // A conditional's other branch can turn a number into its text.
        const spelled = (each: HclValue): string => jsonText(each).replaceAll('"', '');
        if (!(value instanceof Refusal) && !hasUnknown(value)) expect(spelled(value)).toBe(spelled(open));
      }
    }),
    runs(3000),
  );
});

test('unknown values are equal only where they are worked out alike', () => {
  const identities = new Identities();
  const [same, ...others] = [
    '[for x in u : x.a if x.b]',
    '[for x in u : x.a if x.c]',
    '[for x in u : x.c if x.b]',
    '[for x in u : [for y in u : x]]',
    '[for x in u : [for y in u : y]]',
    'u ? 1 : 2',
    'u ? 1 : 3',
    'try(u.a, 1)',
    'try(u.a, 2)',
    'md5("a")',
    'md5("b")',
  ].map((text) => identities.of(valueOf(text)));
  expect(identities.of(valueOf('[ for x in u: (x["a"]) if x.b /* note */ ]'))).toBe(same);
  expect(new Set([same, ...others]).size).toBe(others.length + 1);
});
