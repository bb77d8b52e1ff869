import { NewerDatabase } from '../storage/database';
import { rebase } from '../storage/rebase';
import { UnreadableRecord } from '../storage/records';
import { applyOperation, type Operation, type Refused, type State } from '../storage/state';
import type { Store, Stored } from '../storage/store';
import type { SaveFailure } from './protocol';

export type ChangeResult = { readonly ok: true } | Refused;

interface UndoStep {
  readonly label: string;
  readonly operation: Operation;
}

export interface SandboxListener {
  /** Its state, or how much of it is saved, has changed. */
  changed(): void;
  /** Unsaved edits clash with another tab's. The sandbox has taken that tab's state, and this was its own. */
  conflicted(ours: State): void;
}

const LONGEST_HISTORY = 500;

function failureOf(error: unknown): SaveFailure {
  if (error instanceof NewerDatabase || (error instanceof UnreadableRecord && error.reason === 'newer'))
    return 'newer';
  const { name, inner } = error as Error & { inner?: Error };
  return [name, inner?.name].includes('QuotaExceededError') ? 'full' : 'unavailable';
}

const editsOnly = ({ replace, draft }: Operation): boolean => !replace && draft === undefined;

/** One scenario in memory, with its undo history. It changes at once, and storage follows. */
export class Sandbox {
  failure: SaveFailure | undefined;
  /** Another tab has deleted it, and nothing has brought it back. */
  isRemovedElsewhere = false;
  /** A new token whenever its contents are replaced, as ids then mean other things. */
  numbering: object = {};
  readonly undoSteps: UndoStep[] = [];
  readonly redoSteps: UndoStep[] = [];
  /** What leads from `stored` to `state`. */
  #unsaved: Operation[] = [];
  #behind = false;
  #syncing: Promise<void> | undefined;

  /** With no `stored`, it is new, and is written whole on the first `sync`. */
  constructor(
    readonly id: string,
    public state: State,
    private stored: Stored | undefined,
    private readonly store: Store,
    private readonly listener: SandboxListener,
  ) {}

  get isSaved(): boolean {
    return !!this.stored && this.#unsaved.length === 0;
  }

  perform(label: string, operation: Operation): ChangeResult {
    return this.#apply({ label, operation }, this.undoSteps, () => (this.redoSteps.length = 0));
  }

  undo(): ChangeResult {
    return this.#travel(this.undoSteps, this.redoSteps);
  }

  redo(): ChangeResult {
    return this.#travel(this.redoSteps, this.undoSteps);
  }

  /** Takes in what other tabs have saved. */
  refresh(): Promise<void> {
    this.#behind = true;
    return this.sync();
  }

  /** Resolves once all is saved, or saving has failed. It never rejects: `failure` says what went wrong. */
  sync(): Promise<void> {
    return (this.#syncing ??= this.#syncAll());
  }

  /** A step that another tab's edits have made invalid is dropped, so that it does not block the ones behind it. */
  #travel(from: UndoStep[], to: UndoStep[]): ChangeResult {
    const step = from.pop();
    const result = step ? this.#apply(step, to) : ({ ok: true } as const);
    if (!result.ok) this.listener.changed();
    return result;
  }

  #apply({ label, operation }: UndoStep, history: UndoStep[], onApplied?: () => void): ChangeResult {
    const applied = applyOperation(this.state, operation);
    if (!applied.ok) return applied;
    if (editsOnly(operation) && !applied.inverse.edits?.length) return { ok: true };
    this.state = applied.state;
    if (operation.replace) this.numbering = {};
    this.#unsaved.push(operation);
    if (history.push({ label, operation: applied.inverse }) > LONGEST_HISTORY) history.shift();
    onApplied?.();
    this.listener.changed();
    void this.sync();
    return { ok: true };
  }

  async #syncAll(): Promise<void> {
    // Changes made in the same turn go into one transaction.
    await undefined;
    try {
      while (!this.isSaved || this.#behind) await (this.#behind ? this.#catchUp() : this.#save());
      this.failure = undefined;
    } catch (error) {
      if (!this.isSaved) this.failure = failureOf(error);
    }
    this.#syncing = undefined;
    this.listener.changed();
  }

  async #save(): Promise<void> {
    const operations = [...this.#unsaved];
    const outcome = this.stored
      ? await this.store.append(this.id, this.stored, operations, this.state)
      : await this.store.write(this.id, this.state);
    if (outcome === 'stale') this.#behind = true;
    else if (outcome === 'missing') this.stored = undefined;
    else {
      this.stored = outcome;
      this.isRemovedElsewhere = false;
      this.#unsaved.splice(0, operations.length);
    }
  }

  async #catchUp(): Promise<void> {
    this.#behind = false;
    const known = this.stored;
    if (!known) return;
    const theirs = await this.store.read(this.id, known);
    this.isRemovedElsewhere = !theirs || theirs.removed;
    if (!theirs || theirs.revision === known.revision) return;

    // An undo step can be checked against another tab's edits, but not against its drafts or shifted ids.
    const steps = [...this.undoSteps, ...this.redoSteps].map((step) => step.operation);
    if (!this.isSaved || !theirs.operations || ![...theirs.operations, ...steps].every(editsOnly))
      this.undoSteps.length = this.redoSteps.length = 0;

    const ours = this.state;
    const nothingOfOurs = { state: theirs.state, operations: [] };
    const rebased = this.isSaved ? nothingOfOurs : rebase(this.#unsaved, known.state, theirs.state);
    this.stored = theirs;
    ({ state: this.state, operations: this.#unsaved } = rebased ?? nothingOfOurs);
    if (this.state.source !== ours.source || theirs.operations?.some(({ replace }) => replace))
      this.numbering = {};
    if (!rebased) this.listener.conflicted(ours);
    this.listener.changed();
  }
}
