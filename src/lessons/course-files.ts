import { cached } from '../model/maps';
import { RULES } from '../rules/rule-book';
import { RULES_TAUGHT } from './course';
import type { Lesson } from './lesson';
import { lessonOrThrow, readLesson } from './read-lesson';

const FILES = import.meta.glob<string>('./course/*.yaml', { query: '?raw', import: 'default', eager: true });
const LESSONS = new Map<string, Lesson>();

/** The file of a built-in lesson. */
export const courseText = (id: string): string | undefined => FILES[`./course/${id}.yaml`];

export const courseLesson = (id: string): Lesson =>
  cached(LESSONS, id, () => {
    const lesson = lessonOrThrow(readLesson(courseText(id) ?? ''));
    const [rule] = RULES_TAUGHT.get(id) ?? [];
    return { ...lesson, docs: lesson.docs ?? (rule && RULES[rule].url) };
  });
