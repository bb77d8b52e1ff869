import { readFileSync } from 'node:fs';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { scenarioToData } from '../../../src/formats/scenario/to-data';
import { readBackup } from '../../../src/formats/share/backup';
import { unpackLink } from '../../../src/formats/share/link';
import { scenarioFrom } from '../../support/scenarios';

const fixture = (name: string) => readFileSync(new URL(`version-1/${name}`, import.meta.url), 'utf8');
const file = fixture('scenario.yaml');
const everything = load(file);

test('a version 1 file opens whole', () => {
  expect(scenarioToData(scenarioFrom(file))).toEqual(everything);
});

test('a version 1 link opens whole', async () => {
  const link = await unpackLink(fixture('link.txt'));
  expect(link.ok && scenarioToData(link.scenario)).toEqual(everything);
  expect(link).toMatchObject({ address: expect.stringContaining('step=2') as string });
});

test('a version 1 backup opens whole', () => {
  const { kept } = readBackup(fixture('backup.json'));
  expect(kept.map(({ scenario, source }) => [scenarioToData(scenario), source])).toEqual([
    [everything, file],
  ]);
});
