import * as v from 'valibot';
import { KINDS, type LessonKind } from '../../lessons/lesson';
import { app, scenarios } from '../client';
import { openDialog } from '../kit/dialogs.svelte';
import { lessonFormOf } from '../scenarios/typed-texts';
import { address } from '../shell/address.svelte';
import { Preference } from '../shell/preference.svelte';
import { startScratch } from './open-lesson';

const text = v.fallback(v.string(), '');
const FORM = v.object({
  title: text,
  story: text,
  as: text,
  hints: text,
  cause: text,
  decoys: text,
  takeaway: text,
  docs: text,
  /** Until it is chosen, it follows the checks. */
  kind: v.fallback(v.optional(v.picklist(Object.keys(KINDS) as LessonKind[])), undefined),
});

type Form = v.InferOutput<typeof FORM>;

const stored = (): Preference => lessonFormOf(app.scenarioId);
const previewed = new Preference('lesson-previewed');

/** What was last typed in the lesson maker for the open scenario. */
export function keptForm(): Form {
  const read = v.safeParse(v.pipe(v.string(), v.parseJson(), FORM), stored().value);
  return read.success ? read.output : v.parse(FORM, { title: app.scenarioName });
}

export const keepForm = (form: Form): void => stored().set(JSON.stringify(form));

export function preview(lesson: string): Promise<void> {
  previewed.set(app.scenarioId);
  return startScratch('preview', lesson);
}

export async function backToMaker(): Promise<void> {
  await scenarios.open(previewed.value ?? '');
  address.go('ask');
  await openDialog(() => import('./make-lesson.svelte'));
}
