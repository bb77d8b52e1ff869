import { expect, test } from 'vitest';
import { USUAL_KINDS } from '../../src/analysis/map/kinds';
import { ACCOUNT } from '../../src/model/entity';
import { finished } from '../../src/model/work';
import { tally } from '../../src/worker/features/checks';
import { picture } from '../../src/worker/features/map';
import { matrix } from '../../src/worker/features/roles';
import type { Session } from '../../src/worker/session';
import { scenarioFrom } from '../support/scenarios';
import { run, testSession } from './support';

const estate = (more = '') =>
  scenarioFrom(`
principals: [{ type: user, name: cy }, { type: group, name: vendors, members: [cy] }]
metastores:
  - name: west
    objects:
      - { type: catalog, name: hr, grants: { vendors: [USE CATALOG, USE SCHEMA] } }
      ${more}
      - { type: schema, name: hr.pay }
      - { type: table, name: hr.pay.slips, grants: { vendors: [SELECT] } }
workspaces: [{ name: prod, metastore: west, members: [vendors], objects: [{ type: warehouse, name: bi }] }]
guardrails: [{ name: No pay, who: vendors, never: read, object: "table:hr.pay.slips" }]`);
const SHIFTED = '- { type: schema, name: hr.first }';

/** Each takes over what it can from the version that it was last asked about. */
const ANSWERS = {
  guardrails: (session: Session) => run(tally(session)),
  map: (session: Session) =>
    finished(picture(session, { opened: {}, pinned: [], kinds: USUAL_KINDS }, false)),
  roles: (session: Session) =>
    finished(matrix(session, { people: '', search: '', flipped: [], first: 0, rows: 9, columns: 9 })),
};

/** Each has `ask` called before ids come to mean other things. */
const SHIFTS: Record<string, (session: Session, ask: () => unknown) => Promise<unknown>> = {
  async 'another scenario opens'({ library }, ask) {
    await ask();
    await library.add(estate(SHIFTED));
  },
  async 'a copy replaces it'({ library, id }, ask) {
    await ask();
    await library.replace(id, estate(SHIFTED), '# theirs');
  },
  async "a discarded draft's ids are given out again"(session, ask) {
    const [west] = session.scenario.idsOf('metastore');
    session.startDraft();
    session.edit('Try', (editor) => editor.create('catalog', west, 'trial'));
    await ask();
    session.discardDraft();
    session.edit('Add', (editor) => editor.create('workspace', ACCOUNT, 'dev', { metastore: west }));
  },
};

for (const [what, answer] of Object.entries(ANSWERS))
  test.each(Object.entries(SHIFTS))(`${what}: the same as afresh after %s`, async (_, shift) => {
    const session = await testSession(estate());
    await shift(session, () => answer(session));
    expect(await answer(session)).toEqual(await answer(await testSession(session.scenario.fork())));
  });
