import { expect, test } from 'vitest';
import { scenarioToData } from '../../src/formats/scenario/to-data';
import { validate } from '../../src/model/validation';
import { scenarioFrom } from '../support/scenarios';
import { addUser, testTab, userNames } from '../worker/support';
import expectedBase from './fixtures/database-v1-base.json?raw';
import version1 from './fixtures/database-v1.json';
import { writeDatabase } from './support';

test('a version 1 database opens whole', async () => {
  await writeDatabase({ name: 'version 1', ...version1 });
  const { session, library } = await testTab('version 1');

  expect(scenarioToData(session.base)).toEqual(scenarioToData(scenarioFrom(expectedBase)));
  expect(validate(session.scenario)).toEqual([]);
  expect(session.source).toBe(version1.rows.snapshots[0].source);
  expect(await library.listRemoved()).toMatchObject([{ name: 'Deleted in version 1' }]);
  expect(userNames(session.scenario)).toEqual([...userNames(session.base), 'drafted'].sort());
  session.switchChange(0, true);
  expect(userNames(session.scenario)).toContain('switched-off');
});

test('a newer database is not opened, and work goes on in memory', async () => {
  await writeDatabase({ name: 'newer', version: 20, keys: { future: 'id' }, rows: { future: [{ id: 1 }] } });
  const { session, library, seen } = await testTab('newer');
  addUser(session, 'ana');
  await library.flush();
  expect(seen.status).toMatchObject({ save: 'failed', saveFailure: 'newer', undoLabel: 'Add ana' });
  expect(await indexedDB.databases()).toContainEqual({ name: 'newer', version: 20 });
});
