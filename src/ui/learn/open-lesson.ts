import type { Started } from '../../worker/features/lessons';
import { questionParams } from '../ask/question-address';
import { openDialog } from '../kit/dialogs.svelte';
import { toast } from '../kit/toasts.svelte';
import { address } from '../shell/address.svelte';
import { lessons } from './api';
import { progress } from './progress.svelte';

function enter({ slot, fresh, question }: Started): void {
  if (fresh) progress.restart(slot);
  address.go('ask', questionParams(question));
}

/** Opens a built-in lesson, or one opened earlier from a file, where it was left. */
export async function startLesson(slot: string): Promise<void> {
  enter(await lessons.start(slot));
}

export async function resetLesson(): Promise<void> {
  enter(await lessons.reset());
  toast('The lesson is back at its start. Undo brings your changes back.');
}

/** Opens the text of a lesson file, or shows what is wrong with it. */
export async function openLessonFile(text: string): Promise<void> {
  const result = await lessons.openFile(text);
  if (result.ok) enter(result);
  else await openDialog(() => import('./bad-lesson.svelte'), { text, ...result });
}
