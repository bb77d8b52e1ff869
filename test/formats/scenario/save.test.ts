import fc from 'fast-check';
import { dump } from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { readScenario } from '../../../src/formats/scenario/read';
import { contentsOf, writeScenario } from '../../../src/formats/scenario/write';
import type { Editor } from '../../../src/model/editor';
import { ACCOUNT } from '../../../src/model/entity';
import { CASE_FILES, scenarioFrom } from '../../support/scenarios';
import { edited, randomEdit, saved } from './edits';

const FILE = `# Who reads sales
grantlab: 1
name: Sales   # kept short
principals:
  # People
  - {type: user, name: 'ana'}
  - { Type: USER, name: ben }  # leaves in May
  # Groups
  - type: group
    name: analysts
    members:
      - ana # lead
      - ben
metastores:
  - name: west
    objects:
      - { type: catalog, name: sales, grants: { analysts: [use_catalog] } }
      - { type: schema, name: sales.core }
      - type: table
        name: sales.core.orders
        grants:
          Ana: select # since 2021

      # Not in use yet
      - { type: catalog, name: hr }
`;

describe('saving over the opened file', () => {
  test('one added grant changes one line', () => {
    expect(
      saved(FILE, (e, id) => e.give(id('catalog:sales'), 'grants', id('group:analysts'), 'BROWSE')),
    ).toBe(FILE.replace('[use_catalog]', '[use_catalog, BROWSE]'));
    expect(
      saved(FILE, (e, id) => e.give(id('table:sales.core.orders'), 'grants', id('user:ben'), 'SELECT')),
    ).toBe(FILE.replace('2021\n', '2021\n          ben: [SELECT]\n'));
    expect(saved(FILE, (e, id) => e.give(id('catalog:hr'), 'grants', id('user:ben'), 'BROWSE'))).toBe(
      FILE.replace('name: hr', 'name: hr, grants: { ben: [BROWSE] }'),
    );
  });

  test('a rename changes only the names', () => {
    expect(saved(FILE, (e, id) => e.rename(id('user:ana'), 'anna'))).toBe(
      FILE.replace(/'ana'|\bana\b/gi, 'anna'),
    );
    expect(saved(FILE, (e, id) => e.rename(id('catalog:sales'), 'shop'))).toBe(
      FILE.replaceAll('name: sales', 'name: shop'),
    );
  });

  test('a delete takes out its own lines, and leaves the comments around them', () => {
    expect(saved(FILE, (e, id) => e.remove(id('user:ana')))).toBe(
      FILE.replace(/.*'ana'.*\n/, '')
        .replace(/.*# lead\n/, '')
        .replace(/.*grants:\n.*2021\n/, ''),
    );
  });

  test('a new object goes beside its siblings', () => {
    expect(saved(FILE, (e, id) => void e.create('volume', id('schema:sales.core'), 'raw'))).toBe(
      FILE.replace('2021\n', '2021\n      - type: volume\n        name: sales.core.raw\n'),
    );
  });

  test('a namesake changes how items that were not edited must name a principal', () => {
    expect(saved(FILE, (e) => e.create('group', ACCOUNT, 'ben'))).toBe(
      FILE.replace('      - ben\n', '      - "user:ben"\n  - type: group\n    name: ben\n'),
    );
  });

  test('a byte-order mark and CRLF stay', () => {
    const windows = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    const steps = (e: Editor, id: (name: string) => number) => {
      e.remove(id('user:ben'));
      e.create('workspace', ACCOUNT, 'prod');
    };
    expect(saved(windows(FILE), steps)).toBe(windows(saved(FILE, steps)));
    expect(saved(FILE, steps)).toContain('name: hr }\nworkspaces:\n  - { name: prod }\n');
  });

  test('JSON keeps its layout', () => {
    const data = { grantlab: 1, principals: [{ type: 'user', name: 'ana' }] };
    const after = { ...data, principals: [...data.principals, { type: 'user', name: 'ben' }] };
    expect(saved(JSON.stringify(data, null, 2), (e) => void e.create('user', ACCOUNT, 'ben'))).toBe(
      JSON.stringify(after, null, 2),
    );
  });

  test('an edit to an anchored value does not reach its aliases', () => {
    const source = `grantlab: 1 # kept
principals: [{ type: user, name: ana }]
metastores:
  - name: west
    objects:
      - &first { type: catalog, name: a, grants: &usual { ana: [BROWSE] } }
      - { type: catalog, name: b, grants: *usual }
      - { <<: *first, name: c }
`;
    const text = saved(source, (e, id) => e.give(id('catalog:a'), 'grants', id('user:ana'), 'MANAGE'));
    expect(text).toContain('# kept');
    expect(
      scenarioFrom(text)
        .ofType('catalog')
        .map(({ grants }) => grants?.[0]?.rights),
    ).toEqual([['BROWSE', 'MANAGE'], ['BROWSE'], ['BROWSE']]);
  });

  test('a lesson stays, also in the other format', () => {
    const lesson = { steps: [{ text: 'One\n\n  two', filtered: true, level: 2 }] };
    const source = writeScenario(scenarioFrom(FILE), { source: FILE, lesson });
    expect(source).toContain('# leaves in May');
    for (const format of ['yaml', 'json'] as const)
      expect(readScenario(writeScenario(scenarioFrom(FILE), { source, format }))).toMatchObject({ lesson });
  });
});

test('a scenario without a source is written an object to a line', () => {
  expect(writeScenario(scenarioFrom(FILE))).toBe(`grantlab: 1
name: Sales
principals:
  - { type: user, name: ana }
  - { type: user, name: ben }
  - { type: group, name: analysts, members: [ana, ben] }
metastores:
  - name: west
    objects:
      - { type: catalog, name: sales, grants: { analysts: [USE CATALOG] } }
      - { type: schema, name: sales.core }
      - { type: table, name: sales.core.orders, grants: { ana: [SELECT] } }
      - { type: catalog, name: hr }
`);
});

test('any text comes back as it was', () => {
  const awkward = fc.constantFrom(
    '__proto__',
    'null',
    '~',
    '007',
    '15.10',
    'true',
    'a: b',
    '#x',
    '<<',
    '*a',
    'a\nb',
  );
  const text = fc.oneof(awkward, fc.string({ unit: 'binary', minLength: 1 }), fc.string({ minLength: 1 }));
  fc.assert(
    fc.property(text, fc.constantFrom('yaml' as const, 'json' as const), (word, format) => {
      fc.pre(word.trim() !== '');
      const scenario = edited(scenarioFrom(FILE), (e, id) => {
        e.rename(id('group:analysts'), word);
        e.set(ACCOUNT, 'description', `${word}\n${word}`);
        e.set(id('catalog:hr'), 'tags', [[word, word]]);
      });
      for (const source of [FILE, undefined])
        expect(contentsOf(scenarioFrom(writeScenario(scenario, { format, source })))).toBe(
          contentsOf(scenario),
        );
    }),
    { seed: 7, numRuns: 150 },
  );
});

test.each(CASE_FILES.map((file, seed) => ({ ...file, seed })))('$name survives saving', ({ text, seed }) => {
  const scenario = scenarioFrom(text);
  const json = writeScenario(scenario, { format: 'json' });
  const indented = dump(JSON.parse(json), { seqNoIndent: seed % 2 === 0 });
  for (const source of [`# The header\n${text}`, `# The header\n${indented}`, json]) {
    expect(writeScenario(scenarioFrom(source), { source })).toBe(source);
    const numbers = fc.sample(fc.array(fc.noBias(fc.nat(999)), { minLength: 3, maxLength: 3 }), {
      seed,
      numRuns: 5,
    });
    const changed = numbers.reduce(randomEdit, scenarioFrom(source));
    const written = writeScenario(changed, { source });
    expect(contentsOf(scenarioFrom(written))).toBe(contentsOf(changed));
    expect(written.match(/^ *#.*/gm)).toEqual(source.match(/^ *#.*/gm));
  }
  for (const fresh of [json, writeScenario(scenario)])
    expect(contentsOf(scenarioFrom(fresh))).toBe(contentsOf(scenario));
});
