import { Preference } from '../shell/preference.svelte';

// What is typed beside a scenario is kept by the page, not in the database.

export const scriptOf = (scenarioId: string): Preference => new Preference(`sql.${scenarioId}`);
export const lessonFormOf = (scenarioId: string): Preference => new Preference(`lesson-form.${scenarioId}`);

export function eraseTextsOf(scenarioId: string): void {
  for (const text of [scriptOf(scenarioId), lessonFormOf(scenarioId)]) if (text.value) text.set('');
}
