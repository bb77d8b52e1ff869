import { render, screen, within } from '@testing-library/svelte';
import userEvent from '@testing-library/user-event';
import { expect, test, vi } from 'vitest';
import { Engine } from '../../src/engine/engine';
import { questionIn, questionParams } from '../../src/ui/ask/question-address';
import { layOut } from '../../src/ui/ask/route-layout';
import RouteScene from '../../src/ui/ask/route-scene.svelte';
import StepList from '../../src/ui/ask/step-list.svelte';
import { hrefOf, parse } from '../../src/ui/shell/fragment';
import { FAILING_JOB } from '../support/failing-job';
import { scenarioFrom } from '../support/scenarios';

// Icons load once the worker has settled, and there is no worker here.
vi.mock('../../src/ui/client', () => ({ app: { settled: false } }));

const engine = new Engine(scenarioFrom(FAILING_JOB));
const decide = (who: string, action: string, object: string) =>
  engine.explain(engine.resolve({ who, action, object }));

function walk(steps = decide('ben', 'select', 'table:sales.core.orders').steps) {
  Element.prototype.scrollIntoView = () => {};
  const { rerender } = render(StepList, {
    steps,
    current: 0,
    all: false,
    onstep: (current) => void rerender({ current }),
    onall: (all) => void rerender({ all }),
  });
  return () => screen.getByRole('button', { current: 'step' });
}

test('the steps are walked by key and by mouse, and stop at both ends', async () => {
  const current = walk();
  await userEvent.keyboard('{ArrowLeft}');
  expect(current()).toHaveTextContent(/Met:.*ben must be assigned/);
  await userEvent.keyboard('{ArrowRight}');
  expect(screen.getByRole('status')).toHaveTextContent(/Step 2 of 4.*Blocked.*USE CATALOG/);
  await userEvent.click(screen.getByRole('button', { name: /SELECT on table/ }));
  await userEvent.click(screen.getByRole('button', { name: 'Next step' }));
  expect(screen.getByRole('status')).toHaveTextContent('Step 4 of 4');
  await userEvent.click(current());
  await userEvent.keyboard('{ArrowLeft}');
  expect(current()).toHaveTextContent('USE SCHEMA');
  expect(current()).toHaveFocus();
});

test('B visits every blocker in turn, and A opens every step with its rule', async () => {
  const current = walk();
  for (const lack of ['USE CATALOG', 'USE SCHEMA', 'SELECT', 'USE CATALOG']) {
    await userEvent.keyboard('b');
    expect(current()).toHaveTextContent(new RegExp(`Blocked:.*${lack}`));
  }
  expect(
    within(current().closest('li')!).getByText(/granted to analysts, which ben is not in/),
  ).toBeVisible();
  expect(screen.getAllByRole('link', { name: 'Databricks docs' })).toHaveLength(1);
  await userEvent.keyboard('a');
  expect(screen.getAllByRole('link', { name: 'Databricks docs' })).toHaveLength(4);
});

test('the picture says that a right is lacking, and names one that is held', () => {
  const { steps } = decide('ben', 'select', 'table:sales.core.orders');
  render(RouteScene, { scene: layOut(steps, steps[0].actor!)[0], current: 0, onstep: () => {} });
  expect(screen.getAllByRole('button').map(({ textContent }) => textContent.trim())).toEqual([
    'assigned',
    'lacks USE CATALOG',
    'lacks USE SCHEMA',
    'lacks SELECT',
  ]);
});

test('keys typed into a field do not step', async () => {
  const current = walk();
  const field = document.body.appendChild(document.createElement('input'));
  await userEvent.type(field, 'b{ArrowRight}');
  expect(current()).toHaveTextContent('assigned');
  field.remove();
});

test('the picture has a scene for each identity and a lock for each requirement, and nothing overlaps', () => {
  const { steps, who } = decide('ana', 'run-end-to-end', 'job:nightly');
  const scenes = layOut(steps, who);
  expect(scenes.map(({ actor }) => actor?.name)).toEqual(['ana', 'etl']);
  expect(scenes[0].holders.map(({ principal }) => principal.name).slice(0, 3)).toEqual([
    'ana',
    'contractors',
    'analysts',
  ]);
  const drawn = scenes.flatMap(({ handOver, gates }) => [
    ...(handOver ? [handOver] : []),
    ...gates.flatMap(({ locks }) => locks),
  ]);
  expect(drawn.map(({ index }) => index)).toEqual([...steps.keys()]);
  for (const { gates, height } of scenes)
    for (const [at, gate] of gates.entries())
      expect(gate.top + gate.height).toBeLessThanOrEqual(gates[at + 1]?.top ?? height);
});

test('a question survives the address, whatever its names hold', () => {
  const question = {
    who: 'a&b=c #1',
    action: 'create-view',
    object: 'schema:s.%20?',
    with: { reads: ['table:a.b.c', 'path:s3://x/a,b'], tag: '<img onerror>' },
  };
  expect(questionIn(parse(hrefOf('ask', { ...questionParams(question), step: '2' })).params)).toEqual(
    question,
  );
});
