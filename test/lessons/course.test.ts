import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { RULES_TAUGHT } from '../../src/lessons/course';
import { courseLesson } from '../../src/lessons/course-files';
import { flaws } from '../../src/lessons/flaws';
import { goalsOf } from '../../src/lessons/goals';
import { culprits, judge, sandboxOf } from '../../src/lessons/judge';
import { KINDS, type Lesson } from '../../src/lessons/lesson';
import { netEdits } from '../../src/lessons/net-edits';
import { editsFor } from '../../src/model/editor';
import { replay } from '../../src/model/edits';
import { ACCOUNT_USERS } from '../../src/model/entity';
import { IS_OWNER, rightsFor } from '../../src/model/levels';
import { builtInGroup } from '../../src/model/names';
import type { Scenario } from '../../src/model/scenario';
import { isSecurableType, isWorkspaceObjectType } from '../../src/model/types';

const LESSONS = [...RULES_TAUGHT.keys()].map(courseLesson);

/** Every privilege and the top level, on everything, for everyone. */
function withBlanketGrant(scenario: Scenario) {
  const edits = editsFor(scenario, (editor) => {
    for (const entity of scenario.all()) {
      if (isSecurableType(entity.type)) {
        for (const right of rightsFor(scenario, entity, 'grants'))
          editor.give(entity.id, 'grants', ACCOUNT_USERS, right);
      } else if (isWorkspaceObjectType(entity.type)) {
        const users = builtInGroup(scenario, scenario.enclosing(entity, 'workspace')!.id, 'users');
        editor.give(
          entity.id,
          'acl',
          users.id,
          rightsFor(scenario, entity, 'acl').findLast((level) => level !== IS_OWNER)!,
        );
      }
    }
  });
  return replay(scenario, edits);
}

const rightAnswers = (lesson: Lesson) => ({
  predictions: Object.fromEntries(goalsOf(lesson.start).map(({ result }, at) => [at, result!])),
  suspect: culprits(lesson).indexOf(true),
});

describe('the course', () => {
  it('lists every lesson file once, under its own id', () => {
    const files = readdirSync('src/lessons/course').map((name) => name.replace('.yaml', ''));
    expect(LESSONS.map(({ id }) => id).sort()).toEqual(files.sort());
    expect(LESSONS.length).toBeGreaterThanOrEqual(36);
  });

  it('has several lessons of every kind', () => {
    for (const kind of Object.keys(KINDS))
      expect(LESSONS.filter((lesson) => lesson.kind === kind).length).toBeGreaterThan(3);
  });

  it('has no two lessons solved the same way, whatever the names', () => {
    const byShape = new Map<string, string[]>();
    for (const { id, start, solved } of LESSONS) {
      if (!solved) continue;
      const steps = netEdits(start, solved).map((edit) =>
        edit.op === 'add'
          ? `add ${edit.entity.type}`
          : [edit.op, start.get(edit.id).type, 'key' in edit && edit.key, 'right' in edit && edit.right].join(
              ' ',
            ),
      );
      const shape = steps.sort().join(', ');
      byShape.set(shape, [...(byShape.get(shape) ?? []), id]);
    }
    expect([...byShape.values()].filter((ids) => ids.length > 1)).toEqual([]);
  });
});

describe.each(LESSONS)('$id', (lesson) => {
  const predicting = lesson.kind === 'predict';

  it('is complete', () => {
    expect(flaws(lesson)).toEqual([]);
    expect(lesson.hints.length).toBeGreaterThan(0);
    expect(lesson.takeaway).toBeTruthy();
    expect(lesson.docs).toMatch(/^https:\/\/(docs\.databricks|learn\.microsoft)\.com\//);
    expect(goalsOf(lesson.start).every(({ note }) => note)).toBe(true);
    expect(culprits(lesson).filter(Boolean)).toHaveLength(lesson.kind === 'find-the-cause' ? 1 : 0);
  });

  it('fails at the start, and passes with all of the solution and no less', () => {
    const { start, solved = start } = lesson;
    expect(judge(lesson, sandboxOf(lesson), predicting ? {} : rightAnswers(lesson)).done).toBe(false);
    expect(judge(lesson, solved, rightAnswers(lesson)).done).toBe(true);
    const edits = netEdits(start, solved);
    const passesWithout = (dropped: unknown) =>
      judge(
        lesson,
        replay(
          start,
          edits.filter((edit) => edit !== dropped),
        ),
        rightAnswers(lesson),
      ).done;
    expect(edits.filter(passesWithout)).toEqual([]);
  });

  it('is not passed by allowing everything, and says why', () => {
    const answers = predicting
      ? { predictions: goalsOf(lesson.start).map(() => 'allow') }
      : rightAnswers(lesson);
    for (const from of [lesson.start, lesson.solved ?? lesson.start]) {
      const failed = judge({ ...lesson, as: undefined }, withBlanketGrant(from), answers).goals.filter(
        ({ met }) => !met,
      );
      expect(failed.length).toBeGreaterThan(0);
      expect(failed.every(({ why }) => why)).toBe(true);
    }
  });
});
