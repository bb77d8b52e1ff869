import { expect, expectAccessible, expectSaved, openApp, test } from './support';
import { button, panelOf } from './support/lessons';

test('a round counts towards mastery in every tab, and its link gives the same drills', async ({
  context,
  page,
}) => {
  const link = '#/learn?part=drills&seed=tuesday&rules=uc.usage.schema+group.member';
  const drill = page.getByRole('region', { name: 'Drill', exact: true });
  const other = await context.newPage();
  await openApp(other, '#/learn?part=drills');
  await openApp(page, link);
  const asked = await drill.getByRole('heading', { level: 2 }).innerText();

  await button(drill, 'I do not know').click();
  await expect(page.getByRole('region', { name: 'Verdict' })).toContainText('lacks USE SCHEMA');
  await expectAccessible(page);
  await button(drill, 'Fix it in the workbench').click();
  await expect(panelOf(page)).toContainText('0 of 1 goals met');
  await page.goBack();
  await button(drill, 'Next drill').click();
  await button(
    drill,
    /^Add (?!.* to group (analysts|dispatchers|nurses|growers|bookkeepers|forecasters))\S+ to group/,
  ).click();
  await button(drill, 'See the result').click();
  await expect(page.getByRole('region', { name: 'Result' })).toContainText('1 of 2 right');

  await expect(other.getByRole('region', { name: 'Mastery' })).toContainText(/1 missed.*1 right once/s);
  await button(other, 'Start a round').click();
  await expect(other).toHaveURL(/rules=.*uc\.usage\.schema/);
  await other.goto(`./${link}`);
  await expect(other.getByRole('heading', { name: asked })).toBeVisible();
});

test('one right answer in the placement round skips no track', async ({ page }) => {
  const drill = page.getByRole('region', { name: 'Drill', exact: true });
  await openApp(page, '#/learn?part=drills&seed=abc&round=placement');
  await button(drill, /^Grant CREATE TABLE on schema/).click();
  await button(drill, 'Next drill').click();
  await expect(page.getByText('topic 1 of')).toBeVisible();
  await button(drill, 'I do not know').click();
  await button(drill, 'Next drill').click();
  await button(drill, 'I do not know').click();
  await button(drill, 'Next drill').click();
  await expect(page.getByText('topic 3 of')).toBeVisible();
  await page.getByRole('link', { name: 'Lessons', exact: true }).click();
  await expect(button(page, 'Start the lesson')).toBeVisible();
  await expect(page.getByText('Skipped')).toBeHidden();
});

test('Back returns to the lesson before, and Undo after Reset brings predictions back', async ({ page }) => {
  const panel = panelOf(page);
  await openApp(page, '#/learn');
  await button(page, 'Start the lesson').click();
  for (const [at, answer] of ['Allowed', 'Denied', 'Denied'].entries())
    await button(panel, answer).nth(at).click();
  await button(panel, /^Next: /).click();
  await expect(panel.getByRole('heading', { level: 2 })).toHaveText('Your first grant');
  await page.goBack();
  await expect(panel.getByRole('heading', { level: 2 })).toHaveText('Three gates');
  await button(panel, 'Reset').click();
  await expect(panel).toContainText('0 of 3 goals met');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(panel).toContainText('Solved.');
});

test('Back stops a lesson that is still being stored', async ({ page }) => {
  await openApp(page, '#/checks');
  const first = await page.locator('html').getAttribute('data-scenario');
  await page.getByRole('link', { name: 'Learn', exact: true }).click();
  await expect(button(page, 'Start the lesson')).toBeVisible();
  await expectSaved(page);
  const release = await page.evaluateHandle(async () => {
    const [{ name }] = await indexedDB.databases();
    const opening = indexedDB.open(name);
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const stores = [...opening.result.objectStoreNames];
    const store = opening.result.transaction(stores, 'readwrite').objectStore(stores[0]);
    let isHeld = true;
    const hold = () => isHeld && (store.count().onsuccess = hold);
    hold();
    return () => (isHeld = false);
  });
  await button(page, 'Start the lesson').click();
  await page.goBack();
  await release.evaluate((end) => end());
  await expect(page.getByText('The lesson was not opened.')).toBeVisible();
  await expect(page.locator('html')).toHaveAttribute('data-scenario', first);
  await expect(page).toHaveURL(/#\/checks/);
});
