import { SvelteMap, SvelteSet } from 'svelte/reactivity';
import { compareNames } from '../../model/names';
import { Refusal } from '../../model/refusal';
import type { Preview } from '../../worker/features/imports';
import { app, Query } from '../client';
import { toastWithUndo } from '../forms/api';
import { toast } from '../kit/toasts.svelte';
import { address } from '../shell/address.svelte';
import { imports } from './api';
import { groupsIn, joined, topOf } from './folders';

let batches = 0;

/** What the user has given the import dialog, and the preview that follows from it. */
export class ImportState {
  files = $state.raw<readonly File[]>([]);
  /** Until the user chooses, the preview does. */
  merge = $state<boolean>();
  /** Why the last folder was not added. */
  refusal = $state<string>();
  name = $state('');
  complete = $state(false);
  addsOnly = $state(false);
  compare = $state<boolean>();
  isSwapped = $state(false);
  readonly answers = new SvelteMap<string, string>();
  readonly preview: Query<Preview>;
  #batch = '';
  #pastes = 0;

  constructor(files: readonly File[], merge?: boolean) {
    this.add(files);
    this.merge = merge;
    this.preview = new Query(
      () =>
        this.files.length > 0 &&
        imports.preview({
          files: this.files,
          batch: this.#batch,
          answers: [...this.answers],
          merge: this.merge,
          complete: this.complete,
          addsOnly: this.addsOnly,
          compare: this.compare,
          isSwapped: this.isSwapped,
        }),
    );
  }

  get merges(): boolean {
    return !this.preview.value?.baseFile && (this.merge ?? this.preview.value?.merges ?? false);
  }

  get usualName(): string {
    const day = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium' }).format();
    if (this.preview.value?.files.some(({ formats }) => formats.some((each) => /snapshot/i.test(each))))
      return 'Estate';
    const { isCompared, folders: [before, after] = [] } = this.preview.value?.code ?? {};
    if (isCompared && after) return `From ${before} to ${after}`;
    const [only, other] = new SvelteSet(this.files.map(({ name }) => topOf(name)));
    return other === undefined ? `Import of ${only}` : `Estate of ${day}`;
  }

  get isReady(): boolean {
    return !this.preview.loading && this.preview.value?.canImport === true;
  }

  add(added: readonly File[]): void {
    // A browser hands over a selection in no order that the user chose.
    const sorted = added.toSorted(
      (a, b) => compareNames(topOf(a.name), topOf(b.name)) || compareNames(a.name, b.name),
    );
    this.refusal = undefined;
    this.#setFiles(joined([this.files, ...groupsIn(sorted)]));
  }

  async addFrom(coming: Promise<readonly File[]>): Promise<void> {
    try {
      this.add(await coming);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.refusal = error.message;
    }
  }

  paste(text: string): void {
    if (text.trim() !== '') this.add([new File([text], `pasted text ${++this.#pastes}`)]);
  }

  remove(files: readonly File[]): void {
    this.#setFiles(this.#without(files));
  }

  moveBefore(files: readonly File[], [first]: readonly File[]): void {
    const rest = this.#without(files);
    const at = rest.findIndex((file) => file === first);
    this.#setFiles([...rest.slice(0, at), ...files, ...rest.slice(at)]);
  }

  async accept(): Promise<void> {
    const { merges } = this;
    const isPlan = this.preview.value?.planChanges !== undefined;
    const isOnlyUsage = this.preview.value?.isOnlyUsage;
    await imports.accept(this.name.trim() || this.usualName);
    if (isOnlyUsage) {
      if (!app.draft) address.go('usage');
      return void toast('Usage imported');
    }
    if (isPlan) address.go('what-if');
    else if (!merges) address.go('access', { tab: 'grid' });
    if (isPlan) toast(`The ${this.preview.value?.code ? 'change' : 'plan'} is open as a what-if draft`);
    else if (merges) toastWithUndo('Imported');
    else toast('Imported as a new scenario');
  }

  #without(files: readonly File[]): File[] {
    const leaving = new SvelteSet(files);
    return this.files.filter((file) => !leaving.has(file));
  }

  #setFiles(files: readonly File[]): void {
    this.#batch = String(++batches);
    this.files = files;
  }
}
