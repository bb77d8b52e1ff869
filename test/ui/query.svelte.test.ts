import { flushSync } from 'svelte';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Refusal } from '../../src/model/refusal';
import { app } from '../../src/ui/client/app.svelte';
import { Query } from '../../src/ui/client/query.svelte';

/** A query whose calls the test answers by hand, in any order. */
function manualQuery() {
  const input = $state({ name: 'ana' });
  const calls = [];
  let query;
  const ask = () => {
    if (!input.name) return undefined;
    let settle;
    const promise = new Promise((resolve, reject) => (settle = { resolve, reject }));
    calls.push(Object.assign(promise, settle, { cancel: vi.fn() }));
    return promise;
  };
  app.ready = true;
  onTestFinished($effect.root(() => void (query = new Query(ask))));
  flushSync();
  return { query, calls, input };
}

test('a query asks again on a new revision or input, and drops the answers that were overtaken', async () => {
  const { query, calls, input } = manualQuery();
  flushSync(() => app.revision++);
  flushSync(() => (input.name = 'bo'));
  expect(calls.map((call) => call.cancel.mock.calls.length)).toEqual([1, 1, 0]);

  calls[2].resolve('current');
  await vi.waitFor(() => expect(query.value).toBe('current'));
  calls[0].resolve('stale');
  calls[1].reject(new Error('Cancelled.'));
  await new Promise((resolve) => setTimeout(resolve));
  expect([query.value, query.error, query.loading]).toEqual(['current', undefined, false]);

  flushSync(() => (input.name = ''));
  expect([query.value, calls.length]).toEqual([undefined, 3]);
});

test('a failed call takes the old answer away', async () => {
  const { query, calls } = manualQuery();
  calls[0].resolve('old');
  await vi.waitFor(() => expect(query.value).toBe('old'));
  flushSync(query.refresh);
  calls[1].onprogress({ done: 1, total: 2 });
  expect([query.value, query.progress]).toEqual(['old', { done: 1, total: 2 }]);
  calls[1].reject(new Refusal('No such table.'));
  await vi.waitFor(() => expect([query.value, query.error]).toEqual([undefined, 'No such table.']));
});

test('a slow answer leaves the last one standing, unless that was about another scenario', async () => {
  const { query, calls } = manualQuery();
  calls[0].resolve('old');
  await vi.waitFor(() => expect(query.value).toBe('old'));
  flushSync(() => app.revision++);
  await vi.waitFor(() => expect([query.isSlow, query.value]).toEqual([true, 'old']));
  flushSync(() => Object.assign(app, { idSpace: 'another', revision: app.revision + 1 }));
  await vi.waitFor(() => expect([query.isSlow, query.value]).toEqual([true, undefined]));
});
