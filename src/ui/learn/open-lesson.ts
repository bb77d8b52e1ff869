import { tick } from 'svelte';
import { cached, newMap } from '../../model/maps';
import type { Started } from '../../worker/features/lessons';
import { questionParams } from '../ask/question-address';
import { app, scenarios } from '../client';
import { openDialog } from '../kit/dialogs.svelte';
import { toast } from '../kit/toasts.svelte';
import { address } from '../shell/address.svelte';
import { layout } from '../shell/layout.svelte';
import { lessons } from './api';
import { progress, type LessonRecord } from './progress.svelte';

function show({ question }: Started): void {
  if (question) address.go('ask', questionParams(question));
  else address.go('what-if');
}

/** An address does not say which scenario it is about, so the entries on both sides of a switch are marked. */
async function enter<Opened extends Started | undefined>(opening: () => Promise<Opened>): Promise<void> {
  const [left, from] = [app.scenarioId, location.hash];
  let hasLeft = false;
  const leave = (): unknown => (hasLeft = true);
  addEventListener('popstate', leave);
  const started = await opening().finally(() => removeEventListener('popstate', leave));
  if (!started) return;
  if (started.fresh) progress.restart(started.slot);
  // Storing it can take a while, and Back in that time means that it is no longer wanted.
  if (hasLeft) {
    await retrace(left);
    return toast('The lesson was not opened.');
  }
  history.replaceState({ scenario: left }, '');
  show(started);
  const isSameEntry = location.hash === from && started.slot !== left;
  history[isSameEntry ? 'pushState' : 'replaceState']({ scenario: started.slot }, '');
}

/** After Back or Forward, opens the scenario that the entry was about, if it is still there. */
export async function retrace(unmarked?: string): Promise<void> {
  const about = (): unknown => history.state?.scenario ?? unmarked;
  const wanted = about();
  const entry = (await scenarios.list()).find(({ id }) => id === wanted);
  if (entry && about() === wanted) await scenarios.open(entry.id);
}

/** Opens a built-in lesson, or one opened earlier from a file, where it was left. */
export const startLesson = (slot: string): Promise<void> => enter(() => lessons.start(slot));

export const startScratch = (...given: Parameters<typeof lessons.openScratch>): Promise<void> =>
  enter(() => lessons.openScratch(...given));

/** The address of the round from which a drill was taken to the workbench. */
export const roundLeft: { value?: string } = {};

/** Opens the text of a lesson file, or shows what is wrong with it. */
export const openLessonFile = (text: string): Promise<void> =>
  enter(async () => {
    const result = await lessons.openFile(text);
    if (result.ok) return result;
    await openDialog(() => import('./bad-lesson.svelte'), { text, ...result });
    return undefined;
  });

/** By slot, the answers that were given after each number of resets. Like the steps of Undo, they end with the tab. */
const ANSWERS = new Map<string, Map<number, LessonRecord>>();
const RESETS = new Map<string, number>();

/** Takes the answers along as a reset is made, undone or made again. */
export function followResets(slot: string, resets: number, isUndone: boolean): void {
  const before = RESETS.get(slot) ?? resets;
  RESETS.set(slot, resets);
  // The count also falls when the steps of Undo are forgotten.
  if (resets === before || (resets < before && !isUndone)) return;
  const answers = cached(ANSWERS, slot, newMap<number, LessonRecord>);
  answers.set(before, progress.of(slot));
  progress.restart(slot, answers.get(resets));
}

export async function resetLesson(): Promise<void> {
  const slot = app.scenarioId;
  ANSWERS.get(slot)?.delete((RESETS.get(slot) ?? 0) + 1);
  show(await lessons.reset());
  toast('The lesson is back at its start. Undo brings your work back.');
}

export async function focusLesson(): Promise<void> {
  layout.uncover();
  await tick();
  document.getElementById('lesson-title')?.focus();
}
