import { Engine } from '../engine/engine';
import { altersScenario, commitChanges, draftChange, fitted, type Draft } from '../model/draft';
import { Editor } from '../model/editor';
import { applyEdit, type Edit } from '../model/edits';
import { ACCOUNT } from '../model/entity';
import { cached } from '../model/maps';
import { orRefusal, Refusal } from '../model/refusal';
import type { Scenario } from '../model/scenario';
import type { Refused, State, Operation } from '../storage/state';
import type { Store } from '../storage/store';
import { asNewScenario, UNTITLED } from './copies';
import { Library } from './library';
import type { ReadBlob, Status, WorkerEvent } from './protocol';
import type { ChangeResult, Sandbox } from './sandbox';

export type { ChangeResult };

export interface SessionOptions {
  scenarioId?: string;
  onEvent?: (event: WorkerEvent) => void;
  readBlob?: ReadBlob;
  /** What a first visit opens. */
  firstScenario?: () => Promise<Scenario>;
}

const refused = (message: string): Refused => ({ ok: false, problems: [{ id: ACCOUNT, message }] });
const NO_DRAFT = refused('No what-if draft is open.');

const defaultExample = async (): Promise<Scenario> => (await import('../lessons/examples/default')).default();

/** What every worker feature is given: the open scenario, the ways to change it, and the library of the others. */
export class Session {
  readonly library: Library;
  /** Counts changes to the open scenario or its draft, and switches to another. */
  revision = 0;
  readonly #engines = new WeakMap<Scenario, Engine>();
  #announced: State | undefined;
  #numbering: object | undefined;
  #shownSpace: string | undefined;
  #replacements = 0;

  private constructor(
    store: Store,
    readonly onEvent: (event: WorkerEvent) => void,
    /** Features read files through this alone. */
    readonly readBlob: ReadBlob = (blob) => blob.arrayBuffer(),
  ) {
    this.library = new Library(store, () => this.#announce(), onEvent);
  }

  static async start(store: Store, options: SessionOptions = {}): Promise<Session> {
    const session = new Session(store, options.onEvent ?? ((): void => {}), options.readBlob);
    await session.library.openFirst(options.firstScenario ?? defaultExample, options.scenarioId);
    void session.library.emptyRemoved();
    return session;
  }

  get id(): string {
    return this.library.current.id;
  }

  get idSpace(): string {
    return `${this.id} ${this.#replacements}`;
  }

  /** The key for what later versions take over from earlier ones. It lasts as long as `idSpace`. */
  get numbering(): object {
    return this.library.current.numbering;
  }

  /** What the user sees: the draft, if one is open. */
  get scenario(): Scenario {
    return this.draft?.scenario ?? this.base;
  }

  /** What a draft is compared with: the scenario without its changes, and with what it takes as given. */
  get base(): Scenario {
    return this.draft?.before ?? this.saved;
  }

  /** What is left when the draft is discarded. */
  get saved(): Scenario {
    return this.library.current.state.base;
  }

  get engine(): Engine {
    return this.engineOf(this.scenario);
  }

  get baseEngine(): Engine {
    return this.engineOf(this.base);
  }

  /** The text of the file that it was opened from. */
  get source(): string | undefined {
    return this.library.current.state.source;
  }

  get draft(): Draft | undefined {
    return this.library.current.state.draft;
  }

  /** Runs a call that the page made while it showed this `idSpace`. It may edit in no other. */
  whileShowing<Result>(idSpace: string | undefined, run: () => Result): Result {
    this.#shownSpace = idSpace;
    try {
      return run();
    } finally {
      this.#shownSpace = undefined;
    }
  }

  refuseUnlessOpen(idSpace: string | undefined): void {
    if (idSpace && idSpace !== this.idSpace)
      throw new Refusal('Another scenario or copy opened first, so that was not done.');
  }

  /** The open sandbox, to be changed. */
  get edited(): Sandbox {
    this.refuseUnlessOpen(this.#shownSpace);
    return this.library.current;
  }

  /** The same for undo and redo. They name no ids, so a run of them may pass through a replacement. */
  get history(): Sandbox {
    return this.#shownSpace?.startsWith(`${this.id} `) ? this.library.current : this.edited;
  }

  engineOf(scenario: Scenario): Engine {
    return cached(this.#engines, scenario, () => new Engine(scenario));
  }

  /** Validates the edits and applies them all or none, as one undo step, to the draft if one is open. */
  change(label: string, edits: readonly Edit[] | ((scenario: Scenario) => readonly Edit[])): ChangeResult {
    const { draft, scenario } = this;
    const sandbox = this.edited;
    const operation = orRefusal((): Operation => {
      const wanted = typeof edits === 'function' ? edits(scenario) : edits;
      if (!draft) return { edits: wanted };
      const trial = scenario.fork();
      if (!wanted.some((edit) => applyEdit(trial, edit))) return {};
      return { draft: { keep: draft.changes.length, changes: [draftChange(label, wanted)] } };
    });
    return operation instanceof Refusal ? refused(operation.message) : sandbox.perform(label, operation);
  }

  /** As `change`, for the steps of an editor. */
  edit(label: string, steps: (editor: Editor) => void): ChangeResult {
    return this.change(label, (scenario) => {
      const editor = new Editor(scenario);
      steps(editor);
      return editor.wanted;
    });
  }

  undo(): ChangeResult {
    return this.history.undo();
  }

  redo(): ChangeResult {
    return this.history.redo();
  }

  /** Does nothing if one is open. */
  startDraft(): void {
    if (!this.draft) this.edited.perform('Start a what-if draft', { draft: { keep: 0, changes: [] } });
  }

  switchChange(index: number, enabled: boolean): ChangeResult {
    const changes = this.draft?.changes ?? [];
    const change = changes[index];
    if (!change) return refused('That change is no longer in the draft.');
    if (change.enabled === enabled) return { ok: true };
    const wanted = changes.with(index, { ...change, enabled });
    const result = this.edited.perform(`Switch ${enabled ? 'on' : 'off'} “${change.label}”`, {
      draft: { keep: index, changes: wanted.slice(index) },
    });
    if (result.ok) return result;
    const unfit = fitted(this.base, wanted).changes.find((each, at) => each.enabled !== wanted[at]?.enabled);
    return refused(
      enabled || !unfit
        ? `“${change.label}” cannot be switched with the other changes as they stand. ${result.problems[0]?.message}`
        : `“${change.label}” cannot be switched off, as “${unfit.label}” depends on it.`,
    );
  }

  keepDraft(): ChangeResult {
    if (!this.draft) return NO_DRAFT;
    const { before, given = [], changes } = this.draft;
    const committed = commitChanges(before, changes);
    if (!committed.ok) return committed;
    return this.edited.perform('Keep the draft', {
      edits: [...given, ...committed.edits],
      draft: null,
    });
  }

  discardDraft(): ChangeResult {
    return this.draft ? this.edited.perform('Discard the draft', { draft: null }) : NO_DRAFT;
  }

  /** Opens the draft as a scenario of its own. The original goes back to its base once the new one is safe. */
  async saveDraftAs(name: string): Promise<string> {
    const original = this.library.current;
    const { state } = original;
    const scenario = asNewScenario(this.scenario, name);
    const id = await this.library.add(scenario, { source: this.source });
    // An edit that was made meanwhile is not in the new one.
    if (state.draft && original.state === state && this.library.current.isSaved) {
      original.perform('Discard the draft', { draft: null });
      await original.sync();
    }
    return id;
  }

  #announce(): void {
    const { current, unsaved } = this.library;
    if (current.state !== this.#announced) this.revision++;
    if (current.numbering !== this.#numbering) this.#replacements++;
    this.#numbering = current.numbering;
    this.#announced = current.state;
    const saveFailure = unsaved.find((sandbox) => sandbox.failure)?.failure;
    const status: Status = {
      revision: this.revision + this.library.revision,
      scenarioId: current.id,
      idSpace: this.idSpace,
      scenarioName: this.scenario.account.name || UNTITLED,
      save: saveFailure ? 'failed' : unsaved.length > 0 ? 'saving' : 'saved',
      saveFailure,
      isRemovedElsewhere: current.isRemovedElsewhere,
      hasUsage: this.library.usage.has(current.id),
      undoLabel: current.undoSteps.at(-1)?.label,
      redoLabel: current.redoSteps.at(-1)?.label,
      draft: this.draft && { changes: this.draft.changes.map(({ label, enabled }) => ({ label, enabled })) },
      isDrafted: altersScenario(this.draft),
    };
    this.onEvent({ status });
  }
}

export function orThrow(result: ChangeResult): void {
  if (!result.ok) throw new Refusal(result.problems[0]?.message);
}
