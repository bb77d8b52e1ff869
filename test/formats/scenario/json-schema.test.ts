import Ajv from 'ajv';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { scenarioJsonSchema } from '../../../src/formats/scenario/json-schema';
import { scenarioToData } from '../../../src/formats/scenario/to-data';
import { CASE_FILES, INVALID_CASE_FILES, scenarioFrom } from '../../support/scenarios';

const schema = scenarioJsonSchema();
const accepts = new Ajv({ code: { optimize: false } }).compile(JSON.parse(JSON.stringify(schema)));

test('the published schema is the generated one (update it with `vitest run -u`)', async () => {
  await expect(`${JSON.stringify(schema)}\n`).toMatchFileSnapshot('../../../public/scenario.schema.json');
});

test.each(CASE_FILES)('$name fits the schema, as typed and as saved', ({ text }) => {
  for (const data of [load(text), scenarioToData(scenarioFrom(text))])
    expect(accepts(data) || accepts.errors).toBe(true);
});

test('the schema refuses the invalid files whose fault is one of shape or words', () => {
  expect(
    INVALID_CASE_FILES.filter(({ text }) => !accepts(load(text))).map(({ name }) => name.slice(8, -5)),
  ).toEqual([
    'data-privilege-on-metastore',
    'discovery-on-schema',
    'grant-on-sharing-partner',
    'level-not-on-type',
    'share-granted-to-user',
    'table-privilege-on-volume',
    'unknown-key',
    'writable-view',
  ]);
});
