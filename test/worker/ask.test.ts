import { expect, test } from 'vitest';
import { finished } from '../../src/model/work';
import { ask } from '../../src/worker/features/ask';
import { ifComplete } from '../../src/worker/features/ask-unknown';
import * as checks from '../../src/worker/features/checks';
import { choices, revise } from '../../src/worker/features/question-fields';
import type { Session } from '../../src/worker/session';
import { FAILING_JOB } from '../support/failing-job';
import { scenarioFrom } from '../support/scenarios';
import { edit, testSession } from './support';

const open = (text = FAILING_JOB) => testSession(scenarioFrom(text));
const idsOf = ({ engine }: Session, who: string, object: string) =>
  engine.resolve({ who, action: 'describe', object }) as { who: number; object: number };
const READ = { who: 'ana', action: 'select', object: 'table:sales.core.orders' };

test('a question follows a rename, says so when its object is deleted, and is dropped in another scenario', async () => {
  const session = await open();
  expect(ask(session, {}).text).toEqual(READ);
  const { object } = idsOf(session, READ.who, READ.object);
  edit(session, 'Rename', (editor) => editor.rename(object, 'sales_orders'));
  expect(ask(session, READ).text.object).toBe('table:sales.core.sales_orders');
  edit(session, 'Delete', (editor) => editor.remove(object));
  expect(ask(session, READ).problem).toContain('sales.core.orders');
  await session.library.create('Other');
  expect(ask(session, READ)).toMatchObject({ text: {}, wanted: 'a principal, an action and an object' });
});

test('a choice drops what no longer fits, and a required argument is asked for', async () => {
  const session = await open();
  const granting = revise(
    session,
    { ...READ, via: 'warehouse:bi' },
    { action: 'grant', with: { privilege: 'SELECT' } },
    'one',
  );
  expect(granting.with).toEqual({ privilege: 'SELECT' });
  const job = revise(session, { ...granting, via: 'warehouse:bi' }, { object: 'job:nightly' }, 'one');
  expect(job).toMatchObject({ action: 'view', with: undefined, via: undefined });
  expect(ask(session, { ...job, action: 'set-run-as' }).wanted).toBe('a value for “to”');
  expect(choices(session, 'action', 'run', job, 'one').map(({ label }) => label)).toContain('run to the end');
  expect(choices(session, 'action', 'select', job, 'one')).toEqual([]);
  expect(choices(session, 'object', 's3://lake/raw', READ, 'one')[0].value.object).toBe('path:s3://lake/raw');
});

test('an unknown answer leans the way that the listed facts alone give', async () => {
  const session = await open(FAILING_JOB.replace('members: [ana] }', 'members: [ana], unknown: [members] }'));
  const question = { ...READ, who: 'ben' };
  expect(ask(session, question).answer?.decision.result).toBe('unknown');
  expect(ifComplete(session, question)).toBe('deny');
});

test('a pinned check holds its details, and fails when one of them changes', async () => {
  const session = await open();
  const question = { ...READ, object: 'table:sales.core.customers' };
  const { expected } = checks.form(session, question);
  expect(checks.save(session, question, { ...expected, checksMasks: true, filtered: false }).ok).toBe(true);
  expect(ask(session, question).answer?.check).toMatchObject({ expected: 'allow', failures: [] });
  const { who, object } = idsOf(session, 'ana', 'function:sales.core.hide');
  edit(session, 'Exempt', (editor) => editor.link(object, 'exempts', who));
  expect(finished(checks.list(session, '', 10))).toMatchObject({
    failing: 1,
    items: [{ link: 'from', details: ['with all rows', 'with a mask on email'] }, { failures: [] }],
  });
});
