import type { Usage } from '../analysis/usage/usage';
import { isBlank, recordOf, type Draft, type DraftRecord } from '../model/draft';
import { setEdit } from '../model/edits';
import { ACCOUNT } from '../model/entity';
import { Refusal } from '../model/refusal';
import { Scenario } from '../model/scenario';
import { headFields, UnreadableRecord, type Head } from '../storage/records';
import type { State } from '../storage/state';
import type { Announcement, Store } from '../storage/store';
import { asNewScenario, copyOf, newId, UNTITLED } from './copies';
import { EarlierVersions, isEarlierVersion } from './earlier-versions';
import { KeptUsage } from './kept-usage';
import type { LibraryEvent } from './protocol';
import { Sandbox, type SandboxListener } from './sandbox';

export interface LibraryEntry {
  id: string;
  name: string;
  /** The `id` in its file, which a teammate's copy shares. */
  fileId?: string;
  updatedAt: number;
  removedAt?: number;
  damaged: boolean;
}

export interface AddOptions {
  /** The text of the file that it was read from. */
  source?: string;
  /** A draft on this very scenario. */
  draft?: Draft;
  /** Puts it among the removed ones, for the whole time that they are kept. */
  removed?: boolean;
  /** Recorded usage, to lie beside it. */
  usage?: Usage;
  /**
   * By default it opens once it is stored, as the call ends, so that the page turns to it in one step.
   * What can take long to store opens `at once`.
   */
  opens?: 'once stored' | 'at once' | 'never';
  /** A slot of the caller's own, which is overwritten. */
  id?: string;
}

const KEEP_REMOVED_MS = 30 * 24 * 3600 * 1000;

/** The scenarios in this browser, one of them open. Those that storage refuses stay in memory. */
export class Library {
  /** Set by `openFirst`. */
  current!: Sandbox;
  /** Counts changes to the list. */
  revision = 0;
  readonly earlier: EarlierVersions;
  readonly usage: KeptUsage;
  /** The open sandbox, and any other that is not saved yet. */
  readonly #held = new Map<string, Sandbox>();
  /** When each was removed, for scenarios that only memory holds. */
  readonly #removedUnsaved = new Map<string, { sandbox: Sandbox; removedAt: number }>();
  readonly #damaged = new Set<string>();
  readonly #listener: SandboxListener = {
    changed: () => this.#changed(),
    conflicted: (ours) => {
      const copy = copyOf(ours, 'conflicting copy');
      void this.add(copy.base, { ...copy, opens: 'never' });
      this.onEvent({ notice: { kind: 'conflict', name: copy.base.account.name } });
    },
  };

  constructor(
    private readonly store: Store,
    private readonly onChange: () => void,
    private readonly onEvent: (event: LibraryEvent) => void,
  ) {
    this.earlier = new EarlierVersions(store, () => this.#listChanged());
    this.usage = new KeptUsage(store, () => this.#listChanged());
    store.onAnnouncement = ({ id, listChanged, usageChanged }: Announcement): void => {
      if (usageChanged && id === this.current?.id) void this.usage.refresh(id);
      void this.#held.get(id)?.refresh();
      if (listChanged) this.#listChanged();
    };
  }

  get unsaved(): Sandbox[] {
    return [...this.#held.values()].filter((sandbox) => !sandbox.isSaved);
  }

  /** Opens the preferred scenario, or else the last one used that can be read, or else `fallback`, which is stored on its first edit or the next `flush`. */
  async openFirst(fallback: () => Promise<Scenario>, preferred?: string): Promise<void> {
    const heads = await this.#heads();
    const rank = (head: Head): number => (head.id === preferred ? Number.MAX_VALUE : head.openedAt || 0);
    for (const { id, removedAt } of heads.toSorted((a, b) => rank(b) - rank(a))) {
      if (removedAt) continue;
      if (
        await this.open(id).then(
          () => true,
          () => false,
        )
      )
        return;
    }
    this.current = this.unsaved[0] ?? this.#hold(newId(), { base: await fallback() });
    this.#listChanged();
  }

  /** Most recently changed first. */
  async list(): Promise<LibraryEntry[]> {
    return (await this.#entries()).filter((entry) => !entry.removedAt);
  }

  /** Those that can still be restored. */
  async listRemoved(): Promise<LibraryEntry[]> {
    return (await this.#entries()).filter((entry) => entry.removedAt);
  }

  create(name: string): Promise<string> {
    return this.add(asNewScenario(Scenario.empty(), name));
  }

  async add(
    scenario: Scenario,
    { source, draft, usage, removed, opens = 'once stored', id = newId() }: AddOptions = {},
  ): Promise<string> {
    if (this.#held.has(id)) await this.#held.get(id)!.sync();
    const sandbox = this.#hold(id, { base: scenario, source, draft });
    const isShown = opens === 'at once' || id === this.current.id;
    if (isShown) this.#show(sandbox);
    else this.#listChanged();
    await sandbox.sync();
    if (usage) await this.usage.keep(id, usage);
    if (opens === 'once stored' && !isShown) this.#show(sandbox);
    if (removed) await this.remove(id);
    return id;
  }

  async open(id: string): Promise<void> {
    if (id === this.current?.id) return;
    this.#show(await this.#sandbox(id));
    // Another tab may have saved while this one was reading.
    void this.current.refresh();
  }

  /** A scenario as saved, with its draft apart. */
  async load(id: string): Promise<{ scenario: Scenario; source?: string; draft?: Draft }> {
    const { base, source, draft } = (await this.#sandbox(id)).state;
    return { scenario: base, source, draft };
  }

  async rename(id: string, name: string): Promise<void> {
    if (!name.trim()) throw new Refusal('A scenario needs a name.');
    const sandbox = await this.#sandbox(id);
    this.#held.set(id, sandbox);
    sandbox.perform('Rename the scenario', { edits: [setEdit(ACCOUNT, 'name', name.trim())] });
    await sandbox.sync();
    this.#listChanged();
  }

  /** Opens the copy. */
  async duplicate(id: string): Promise<string> {
    const { base, ...beside } = copyOf((await this.#sandbox(id)).state, 'copy');
    return this.add(base, beside);
  }

  /** Opens it with new contents, as one undo step. The old contents can also be restored from the removed ones. */
  async replace(id: string, scenario: Scenario, source?: string, draft?: DraftRecord): Promise<void> {
    await this.open(id);
    const before = this.current.state;
    if (!isBlank(before.draft))
      throw new Refusal('This scenario has a what-if draft. Keep or discard the draft first.');
    this.current.perform('Replace the scenario', {
      replace: { entities: scenario.all(), source },
      draft: draft && { ...recordOf(draft), keep: 0 },
    });
    await this.current.sync();
    await this.store
      .write(newId(), copyOf(before, 'before replacing'), { removedAt: Date.now() })
      .catch(() => {});
    this.#listChanged();
  }

  /** It can be restored for 30 days. If it was open, another opens. */
  async remove(id: string): Promise<void> {
    const sandbox = this.#held.get(id);
    const removedAt = Date.now();
    await sandbox?.sync();
    if (sandbox && !sandbox.isSaved) this.#removedUnsaved.set(id, { sandbox, removedAt });
    await this.store.mark(id, { removedAt }).catch((error: unknown) => {
      if (!this.#removedUnsaved.has(id)) throw error;
    });
    this.#held.delete(id);
    if (id === this.current.id) await this.openFirst(async () => asNewScenario(Scenario.empty(), UNTITLED));
    this.#listChanged();
    await this.flush();
  }

  async restore(id: string): Promise<void> {
    const sandbox = this.#removedUnsaved.get(id)?.sandbox;
    this.#removedUnsaved.delete(id);
    if (sandbox) this.#held.set(id, sandbox);
    await this.store.mark(id, { removedAt: undefined }).catch((error: unknown) => {
      if (!sandbox) throw error;
    });
    await this.#held.get(id)?.refresh();
    this.#listChanged();
  }

  /** Deletes for good those removed before this time. */
  async emptyRemoved(before = Date.now() - KEEP_REMOVED_MS): Promise<void> {
    const expired = (await this.listRemoved()).filter(({ removedAt }) => removedAt! <= before);
    for (const { id } of expired) {
      this.#removedUnsaved.delete(id);
      await Promise.all([this.earlier.erase(id), this.store.erase(id)]).catch(() => {});
      this.onEvent({ erased: id });
    }
    if (expired.length > 0) this.#listChanged();
  }

  /** Saves whatever is only in memory. */
  async flush(): Promise<void> {
    await Promise.all(this.unsaved.map((sandbox) => sandbox.sync()));
  }

  dump(id: string): Promise<unknown> {
    return this.store.dump(id);
  }

  /** Where storage cannot be read, the failure shows as soon as something is not saved. */
  async #heads(): Promise<Head[]> {
    const heads = await this.store.heads().catch(() => []);
    return heads.filter(({ id }) => !this.#removedUnsaved.has(id) && !isEarlierVersion(id));
  }

  async #entries(): Promise<LibraryEntry[]> {
    const entries = new Map<string, LibraryEntry>();
    const put = ({ id, name, fileId, updatedAt, removedAt }: Omit<LibraryEntry, 'damaged'>): unknown =>
      entries.set(id, {
        id,
        name: String(name || UNTITLED),
        fileId,
        updatedAt: Number(updatedAt) || 0,
        removedAt,
        damaged: this.#damaged.has(id),
      });
    // Taken first: one of these may be saved, and let go, while storage is read.
    const unsaved = this.unsaved;
    (await this.#heads()).forEach(put);
    for (const { id, state } of unsaved) put({ id, ...headFields(state), updatedAt: Date.now() });
    for (const [id, { sandbox, removedAt }] of this.#removedUnsaved)
      put({ id, ...headFields(sandbox.state), updatedAt: removedAt, removedAt });
    return [...entries.values()].sort((a, b) => b.updatedAt - a.updatedAt);
  }

  async #sandbox(id: string): Promise<Sandbox> {
    const held = this.#held.get(id);
    if (held) return held;
    try {
      const stored = await this.store.read(id);
      if (!stored) throw new Refusal('That scenario is no longer in this browser.');
      return this.#held.get(id) ?? new Sandbox(id, stored.state, stored, this.store, this.#listener);
    } catch (error) {
      if (error instanceof UnreadableRecord) {
        if (error.reason === 'damaged' && !this.#damaged.has(id)) {
          this.#damaged.add(id);
          this.#listChanged();
        }
        const name = (await this.#entries()).find((entry) => entry.id === id)?.name ?? UNTITLED;
        this.onEvent({ notice: { kind: error.reason === 'newer' ? 'newer-scenario' : 'damaged', id, name } });
      }
      throw error;
    }
  }

  #hold(id: string, state: State): Sandbox {
    const sandbox = new Sandbox(id, state, undefined, this.store, this.#listener);
    this.#held.set(id, sandbox);
    this.#damaged.delete(id);
    return sandbox;
  }

  #show(sandbox: Sandbox): void {
    this.current = sandbox;
    this.#held.set(sandbox.id, sandbox);
    this.#listChanged();
    void this.usage.refresh(sandbox.id);
    void sandbox.sync().then(() => this.store.mark(sandbox.id, { openedAt: Date.now() }).catch(() => {}));
  }

  #listChanged(): void {
    this.revision++;
    this.#changed();
  }

  #changed(): void {
    for (const [id, sandbox] of this.#held)
      if (sandbox.isSaved && sandbox !== this.current) this.#held.delete(id);
    if (this.current) this.onChange();
  }
}
