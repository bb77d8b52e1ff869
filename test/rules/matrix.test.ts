import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Engine } from '../../src/engine/engine';
import { parseText } from '../../src/formats/scenario/text/parse';
import { livesInFolders, WORKSPACE_OBJECT_TYPES } from '../../src/model/types';
import { scenarioFrom } from '../support/scenarios';

const published = parseText(readFileSync(new URL('published-levels.yaml', import.meta.url), 'utf8')).data;
const NONE = 'NO PERMISSIONS';

test('the published tables cover every type', () => {
  expect(Object.keys(published).sort()).toEqual([...WORKSPACE_OBJECT_TYPES].sort());
});

describe.each(Object.entries(published))('%s', (type, { levels, actions }) => {
  const name = livesInFolders(type) ? '/Team/thing' : 'thing';
  const holderOf = (level) => level.replaceAll(' ', '-');
  const members = [...levels, NONE].map(holderOf);
  const engine = new Engine(
    scenarioFrom(
      JSON.stringify({
        grantlab: 1,
        principals: [...members, 'admin', 'outsider'].map((each) => ({ type: 'user', name: each })),
        workspaces: [
          {
            name: 'prod',
            members,
            admins: ['admin'],
            objects: [
              { type, name, acl: Object.fromEntries(levels.map((level) => [holderOf(level), level])) },
            ],
          },
        ],
      }),
    ),
  );
  const allowed = (who, action) =>
    engine.verdict(engine.resolve({ who, action, object: `${type}:${name}` })) === 'allow';

  test.each(Object.entries(actions))('%s', (action, allowing) => {
    expect([...levels, NONE].filter((level) => allowed(holderOf(level), action)).sort()).toEqual(
      [...allowing].sort(),
    );
    expect(allowed('admin', action)).toBe(true);
    expect(allowed('outsider', action)).toBe(false);
  });
});
