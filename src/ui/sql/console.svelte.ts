import { cached } from '../../model/maps';
import type { Span } from '../../sql/parse/tokens';
import type { Namespace } from '../../sql/run/context';
import type { StatementOutcome } from '../../sql/run/outcome';
import type { Runner } from '../../sql/run/runner';
import { app, Task } from '../client';
import { scriptOf } from '../scenarios/typed-texts';
import type { Preference } from '../shell/preference.svelte';
import { api } from './api';

export interface ConsoleRun {
  readonly outcomes: readonly StatementOutcome[];
  /** The whole text as it was, which the outcomes' positions refer to. */
  readonly text: string;
  readonly who: string;
  readonly undoLabel?: string;
  readonly isInDraft: boolean;
  /** The app's, when it ended. */
  readonly revision: number;
}

/** One scenario's console. It outlives the view, so that following a decision to its steps loses nothing. */
export class Console {
  selection = $state.raw<Span>();
  namespace = $state.raw<Namespace>();
  last = $state.raw<ConsoleRun>();
  readonly task = new Task();
  readonly #script: Preference;

  constructor(scenarioId: string) {
    this.#script = scriptOf(scenarioId);
  }

  get text(): string {
    return this.#script.value ?? '';
  }

  get isStored(): boolean {
    return this.#script.isStored;
  }

  write(text: string): void {
    this.#script.set(text);
  }

  async run(runner: Runner): Promise<void> {
    const { text, selection, namespace } = this;
    const result = await this.task.run(api.run(text, { ...runner, namespace }, selection));
    this.last = result && {
      outcomes: result.outcomes,
      text,
      who: result.who,
      undoLabel: result.undoLabel,
      isInDraft: app.draft !== undefined,
      revision: app.revision,
    };
    if (result) this.namespace = result.namespace;
  }
}

const consoles = new Map<string, Console>();

export const consoleOf = (scenarioId: string): Console =>
  cached(consoles, scenarioId, () => new Console(scenarioId));
