import { untrack } from 'svelte';
import { app } from './app.svelte';

/** Keeps the page's surroundings in step with the session. `onSettled` runs once, after the first answer. */
export function watchSession(onSettled: () => void): void {
  let firstScenario = '';
  let askedToPersist = false;

  $effect.root(() => {
    $effect(() => {
      if (app.settled) untrack(onSettled);
    });

    // Scripts that drive the page can wait for these.
    $effect(() => {
      if (app.ready)
        Object.assign(document.documentElement.dataset, { scenario: app.scenarioId, save: app.save });
    });

    // Firefox puts this to the user as a question, so it waits until there is work of theirs to keep.
    $effect(() => {
      firstScenario ||= app.scenarioId;
      if (askedToPersist || (!app.undoLabel && app.scenarioId === firstScenario)) return;
      askedToPersist = true;
      navigator.storage?.persist().catch(() => {});
    });
  });
}
