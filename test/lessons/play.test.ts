import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { problemText, scenarioOrThrow } from '../../src/formats/scenario/problems';
import { applyEach } from '../../src/lessons/changes';
import { RULES_TAUGHT } from '../../src/lessons/course';
import { courseLesson, courseText } from '../../src/lessons/course-files';
import { flaws } from '../../src/lessons/flaws';
import { judge, sandboxOf } from '../../src/lessons/judge';
import { readLibraryIndex } from '../../src/lessons/library-index';
import { netEdits } from '../../src/lessons/net-edits';
import { lessonOrThrow, readLesson } from '../../src/lessons/read-lesson';
import { writeLesson } from '../../src/lessons/write-lesson';
import { finished } from '../../src/model/work';
import * as lessons from '../../src/worker/features/lessons';
import * as usage from '../../src/worker/features/usage';
import { scenarioFrom } from '../support/scenarios';
import { testSession, testTab } from '../worker/support';

const grant = (on: string, who: string, ...rights: string[]) => ({ on, add: { grants: { [who]: rights } } });

function play(id: string, ...changes: unknown[]) {
  const lesson = courseLesson(id);
  const scenario = scenarioOrThrow(applyEach(sandboxOf(lesson), 'change', changes, []));
  return judge(lesson, scenario);
}

describe('judging', () => {
  it('names the route by which a forbidden goal is open', () => {
    const { goals } = play('first-grant', grant('schema:sales.core', 'account users', 'SELECT'));
    expect(goals[1]!.why).toBe(
      'Right now it is allowed through cleo → account users → SELECT on schema sales.core.',
    );
  });

  it('fails a goal whose object is gone, and finds one that was made again', () => {
    const dropped = { on: 'table:sales.core.salaries', delete: true };
    const solved = grant('table:sales.core.orders', 'cleo', 'SELECT');
    expect(play('first-grant', solved, dropped).goals[1]).toMatchObject({
      met: false,
      why: expect.stringContaining('There is no table'),
    });
    expect(
      play('first-grant', solved, dropped, {
        on: 'schema:sales.core',
        create: { type: 'table', name: 'salaries' },
      }).done,
    ).toBe(true);
  });

  it('fails a solution that holds only today', () => {
    const { goals } = play('future-tables', grant('table:sales.reports.january', 'finance', 'SELECT'));
    expect(goals.map(({ met }) => met)).toEqual([true, true, false]);
  });

  it('judges a guardrail as the lesson wrote it, whatever becomes of it', () => {
    const deleted = { on: 'guardrail:Interns never read salaries', delete: true };
    expect(play('any-road', deleted).goals.at(-1)).toMatchObject({
      met: false,
      why: expect.stringContaining('omar'),
    });
  });

  it("puts the learner's guardrail to changes that it must catch, and must let pass", () => {
    const met = (fields: object) =>
      play('your-first-guardrail', {
        on: 'account',
        create: { type: 'guardrail', name: 'Mine', never: 'write', ...fields },
      })
        .goals.slice(1)
        .map((goal) => goal.met);
    expect(met({ who: 'devi', object: 'catalog:sales_prod' })).toEqual([true, true, false, true, true]);
    expect(met({ exceptWho: 'deployer', object: 'catalog:*_prod' })).toEqual([true, true, true, false, true]);
    expect(met({ who: 'user:*' })[0]).toBe(false);
  });

  it('does not let code succeed by doing nothing', () => {
    const { goals } = play('works-on-my-laptop', { on: 'app:stock_board', set: { reads: null } });
    expect(goals.map(({ met }) => met)).toEqual([true, true, false]);
    expect(goals[2]).toMatchObject({ text: 'App stock_board still does its work.' });
  });

  it('keeps quiet about why a goal fails until the cause is named', () => {
    const lesson = courseLesson('broken-view');
    expect(judge(lesson, lesson.start, { suspect: 0 }).goals[0]!.why).toBeUndefined();
    expect(judge(lesson, lesson.start, { suspect: 1 }).goals[0]!.why).toContain('USE CATALOG');
  });

  it('refuses a change that the character may not make, unless another change allows it', () => {
    const asked = grant('catalog:archive', 'finn', 'USE CATALOG', 'CREATE SCHEMA');
    const refused = play('orphaned-catalog', asked);
    expect(refused.goals.every(({ met }) => met)).toBe(true);
    expect(refused.done).toBe(false);
    expect(refused.rights!.refused[0]).toContain(
      'Grant USE CATALOG on catalog archive to finn: that takes the owner',
    );
    expect(play('orphaned-catalog', asked, { on: 'metastore:west', set: { admin: 'ada' } }).done).toBe(true);
  });

  it('finds the order in which an owner grants before giving an object away', () => {
    const { rights } = play(
      'the-other-gate',
      { ...grant('schema:corp.marketing', 'finn', 'USE SCHEMA'), set: { owner: 'ivo' } },
      grant('table:corp.marketing.leads', 'finn', 'SELECT'),
    );
    expect(rights!.refused).toEqual([]);
  });

  it("does not let the character create a view in someone else's name", () => {
    const view = { type: 'view', name: 'peek', owner: 'priya' };
    expect(play('the-other-gate', { on: 'schema:corp.marketing', create: view }).rights!.refused).toEqual([
      expect.stringContaining('Make priya the owner of view corp.marketing.peek'),
    ]);
  });
});

describe('lesson files', () => {
  const FIRST = courseText('first-grant')!;
  const FORM = {
    title: 'Mine',
    story: 'A story.',
    as: '',
    hints: 'One\n\nTwo',
    cause: 'It',
    decoys: 'Not it',
    takeaway: '',
    docs: '',
  };

  it.each([
    ['  story:', '  stroy:', 'no key "stroy". Did you mean "story"?'],
    ['kind: make-it-work', 'kind: quiz', 'The kind is one of'],
    ['kind: make-it-work', 'kind: limited-rights', 'needs "as"'],
    ['kind: make-it-work', 'kind: find-the-cause', 'at least two "suspects"'],
    ['  hints:', '  docs: "javascript:alert(1)"\n  hints:', 'must start with https://'],
    ['{ cleo: [SELECT] }', '{ clea: [SELECT] }', 'Did you mean "cleo"? (lesson.solution[0])'],
    ['{ cleo: [SELECT] }', '{ cleo: [EXECUTE] }', 'EXECUTE'],
    ['add: { grants', 'ad: { grants', 'no key "ad"'],
  ])('are refused when %j becomes %j', (from, to, message) => {
    const read = readLesson(FIRST.replace(from, to));
    expect(!read.ok && read.problems.map((problem) => problemText(problem)).join('\n')).toContain(message);
  });

  it('are flawed when the solution does not win, or the start does', () => {
    const flawsWith = (from: string, to: string) =>
      flaws(lessonOrThrow(readLesson(FIRST.replace(from, to)))).join();
    expect(flawsWith('{ cleo: [SELECT] }', '{ cleo: [MODIFY] }')).toContain('The solution misses the goal');
    expect(flawsWith('result: allow', 'result: deny')).toContain('Every goal is met at the start');
  });

  it('are flawed when two goals disagree', () => {
    const torn = `${FIRST}  - { who: cleo, action: select, object: "table:sales.core.orders", result: deny }\n`;
    expect(flaws(lessonOrThrow(readLesson(torn)))).toEqual([
      'Two goals disagree on whether cleo can select from table sales.core.orders. Remove one of them.',
    ]);
  });

  it('are not made until the form is complete, which is said in its own words', async () => {
    const session = await testSession(courseLesson('first-grant').start);
    const form = { ...FORM, story: ' ', decoys: '', docs: 'wiki', kind: 'find-the-cause' } as const;
    const made = lessons.make(session, form);
    expect(!made.ok && made.problems.map((problem) => problem.split(/[.:]/)[0])).toEqual([
      'Write the story',
      'Name at least one wrong suspect',
      'There is no solution yet',
      'The link to documentation must start with https',
    ]);
  });

  it('can be written from the start and solution of any lesson', () => {
    const lessonsOfToday = [...RULES_TAUGHT.keys()]
      .map(courseLesson)
      .filter(({ later, traps }) => !later && traps.length === 0);
    for (const { id, kind, as = '', start, solved = start } of lessonsOfToday) {
      const written = lessonOrThrow(readLesson(writeLesson(start, solved, { ...FORM, kind, as })));
      expect(flaws(written), id).toEqual([]);
      expect(netEdits(written.start, written.solved ?? written.start).length, id).toBe(
        netEdits(start, solved).length,
      );
      expect(written.hints).toEqual(['One', 'Two']);
    }
  });

  it('work as the manual shows them', () => {
    const manual = readFileSync('docs/lessons.md', 'utf8');
    expect(flaws(lessonOrThrow(readLesson(/```yaml\n(.*?)```/s.exec(manual)![1]!)))).toEqual([]);
    expect(readLibraryIndex(/```json\n(.*?)```/s.exec(manual)![1]!).items).toHaveLength(2);
  });

  it.each(['../secret.yaml', 'a/../../b.yaml', '/etc/x.yaml', 'https://example.com/x.yaml'])(
    'cannot be listed as %s',
    (file) => {
      expect(() => readLibraryIndex(JSON.stringify({ items: [{ file }] }))).toThrow('at items.0.file');
    },
  );
});

describe('playing in a session', () => {
  it('resumes, resets with a way back, copies, and keeps a file apart from the built-in lesson', async () => {
    const session = await testSession(scenarioFrom('name: Mine'));
    const mine = session.id;
    const { start, solved } = courseLesson('first-grant');
    const isDone = () => finished(lessons.playing(session, {}))?.standing.done;

    expect(await lessons.start(session, 'lesson:first-grant')).toMatchObject({ fresh: true });
    session.change('Solve', netEdits(start, solved!));
    await session.library.open(mine);
    expect(isDone()).toBeUndefined();
    expect(await lessons.start(session, 'lesson:first-grant')).toMatchObject({ fresh: false });
    expect(isDone()).toBe(true);

    lessons.reset(session);
    expect(isDone()).toBe(false);
    session.undo();
    expect(isDone()).toBe(true);

    await lessons.copyToSandbox(session);
    expect(isDone()).toBeUndefined();
    expect(session.scenario.ofType('check')).toHaveLength(3);

    await lessons.openFile(session, courseText('first-grant')!);
    expect(isDone()).toBe(false);
    expect((await lessons.fromFiles(session)).map(({ title }) => title)).toEqual(['Your first grant']);
  });

  it('shows a lesson only once it is stored, with its usage, so that the page and its history turn at once', async () => {
    const { session, store } = await testTab();
    const [mine, slot] = [session.id, 'lesson:by-the-record'];
    const openWhileStoring = [];
    for (const method of ['write', 'putUsage']) {
      const storing = store[method].bind(store);
      store[method] = (...given) => storing(...given).finally(() => openWhileStoring.push(session.id));
    }
    await lessons.start(session, slot);
    expect([session.id, session.library.usage.has(slot)]).toEqual([slot, true]);
    await session.library.open(mine);
    await lessons.start(session, slot);
    expect(openWhileStoring).toEqual([mine, mine, mine]);
  });

  it('opens proposed changes as a draft, which is solved by switching some off and comes back on reset', async () => {
    const session = await testSession(scenarioFrom('name: Mine'));
    const standing = () => finished(lessons.playing(session, {}))!;
    const switches = () => session.draft?.changes.map(({ enabled }) => enabled);
    expect((await lessons.start(session, 'lesson:never-used')).question).toBeUndefined();
    session.switchChange(1, false);
    expect(standing().standing.done).toBe(false);
    session.switchChange(2, false);
    expect(standing().standing.done).toBe(true);
    session.keepDraft();
    expect(standing().standing.done).toBe(true);
    lessons.reset(session);
    expect([switches(), standing().resets]).toEqual([[true, true, true], 1]);
    session.undo();
    expect([switches(), standing().resets, standing().standing.done]).toEqual([undefined, 0, true]);
  });

  it('gives the sandbox its usage for Trim, and refuses a table that is none before anything opens', async () => {
    const session = await testSession(scenarioFrom('name: Mine'));
    const mine = session.id;
    const broken = courseText('by-the-record')!.replace('principal,action,object_type', 'a,b,c');
    await expect(lessons.openFile(session, broken)).rejects.toThrow(/usage|column/);
    expect(session.id).toBe(mine);
    await lessons.start(session, 'lesson:by-the-record');
    const trimming = usage.leastPrivilege(session, 10);
    let step = await trimming.next();
    while (!step.done) step = await trimming.next();
    usage.tryTrim(session, step.value!.proposal);
    const standing = () => finished(lessons.playing(session, {}))!.standing;
    expect(standing().goals.map(({ met }) => met)).toEqual([true, true, true, true, true, false]);
    const yearly = [
      grant('schema:books.tax', 'ben', 'USE SCHEMA'),
      grant('table:books.tax.returns', 'ben', 'SELECT'),
    ];
    const granted = applyEach(session.scenario, 'change', yearly, []);
    session.change('Keep the yearly task', granted.ok ? granted.edits : []);
    expect(standing().done).toBe(true);
  });

  it('keeps two files of one title apart, and finds each again', async () => {
    const session = await testSession(scenarioFrom('name: Mine'));
    const one = courseText('first-grant')!.replace('id: first-grant\n', '');
    const slotOf = async (text: string) => ((await lessons.openFile(session, text)) as lessons.Started).slot;
    const slots = [await slotOf(one), await slotOf(one.replace('a report', 'an audit')), await slotOf(one)];
    expect(slots[1]).not.toBe(slots[0]);
    expect(slots[2]).toBe(slots[0]);
    expect(await lessons.fromFiles(session)).toHaveLength(2);
  });

  it('resumes a file that the first release stored under its title', async () => {
    const session = await testSession(scenarioFrom('name: Mine'));
    const source = courseText('first-grant')!.replace('id: first-grant\n', '');
    const id = 'lesson:file:Your first grant';
    await session.library.add(sandboxOf(courseLesson('first-grant')), { id, source });
    expect(await lessons.openFile(session, source)).toMatchObject({ slot: id, fresh: false });
  });

  it('resumes work on a built-in lesson whose words have changed, but not its puzzle', async () => {
    const session = await testSession(scenarioFrom('name: Mine'));
    const { solved, story } = courseLesson('first-grant');
    const [id, text] = ['lesson:first-grant', courseText('first-grant')!];
    await session.library.add(solved!, { id, source: text.replace('a report', 'an audit') });
    expect(await lessons.start(session, id)).toMatchObject({ fresh: false });
    expect(finished(lessons.playing(session, {}))).toMatchObject({
      lesson: { story },
      standing: { done: true },
    });
    await session.library.add(solved!, { id, source: text.replace('ben: [USE SCHEMA]', 'ben: [SELECT]') });
    expect(await lessons.start(session, id)).toMatchObject({ fresh: true });
  });
});

it('a trainer’s lesson opens on the goal to work on, and has a file name that every system takes', async () => {
  const session = await testSession(
    scenarioFrom(`
principals: [{ type: user, name: kari }, { type: user, name: ola }]
metastores: [{ name: north, objects: [{ type: catalog, name: c, grants: { kari: [USE CATALOG, CREATE SCHEMA] } }] }]
expect:
  - { who: kari, action: create-schema, object: 'catalog:c', result: allow }
  - { who: ola, action: create-schema, object: 'catalog:c', result: allow }
`),
  );
  session.startDraft();
  const solved = scenarioOrThrow(
    applyEach(session.scenario, 'change', [grant('catalog:c', 'ola', 'USE CATALOG', 'CREATE SCHEMA')], []),
  );
  session.change('Solve', netEdits(session.scenario, solved));
  const form = { title: 'Why can’t Ola: build?', kind: 'make-it-work', story: 'Ola is new.' };
  const made = lessons.make(session, {
    as: '',
    hints: '',
    cause: '',
    decoys: '',
    takeaway: '',
    docs: '',
    ...form,
  });
  expect(made.name).toBe('why-cant-ola-build.lesson.yaml');
  expect((await lessons.openFile(session, made.text)).question).toMatchObject({ who: 'ola' });
});
