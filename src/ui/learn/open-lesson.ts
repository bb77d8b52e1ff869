import type { Started } from '../../worker/features/lessons';
import { openDialog } from '../kit/dialogs.svelte';
import { address } from '../shell/address.svelte';
import { lessons } from './api';
import { progress } from './progress.svelte';

function enter({ slot, fresh }: Started): void {
  if (fresh) progress.restart(slot);
  address.go('ask');
}

/** Opens a built-in lesson, or one opened earlier from a file, where it was left. */
export async function startLesson(slot: string): Promise<void> {
  enter(await lessons.start(slot));
}

/** Opens the text of a lesson file, or shows what is wrong with it. */
export async function openLessonFile(text: string): Promise<void> {
  const result = await lessons.openFile(text);
  if (result.ok) enter(result);
  else await openDialog(() => import('./bad-lesson.svelte'), { text, ...result });
}
