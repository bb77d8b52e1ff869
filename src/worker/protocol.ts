import type { Progress } from '../model/work';

/** Something that the page must tell the user about, until they dismiss it. */
export type Notice =
  | { kind: 'damaged'; id: string; name: string }
  | { kind: 'newer-scenario'; id: string; name: string }
  | { kind: 'conflict'; name: string }
  | { kind: 'set-aside'; labels: readonly string[] };

/** `erased` is the id of a scenario that is gone for good, beside which the page may keep texts. */
export type LibraryEvent = { notice: Notice } | { erased: string };

/** Why the latest edits are only in memory. */
export type SaveFailure = 'full' | 'unavailable' | 'newer';

/** All that the page knows of the session without asking. */
export interface Status {
  /** Changes whenever any answer may have: on an edit, a switch of scenario, or a change to the library. */
  revision: number;
  scenarioId: string;
  /** Changes where ids come to mean other things: in another scenario, or once this one's contents are replaced. */
  idSpace: string;
  scenarioName: string;
  save: 'saved' | 'saving' | 'failed';
  saveFailure?: SaveFailure;
  /** Another tab has deleted the open scenario. */
  isRemovedElsewhere: boolean;
  /** Recorded usage lies beside the open scenario. */
  hasUsage: boolean;
  undoLabel?: string;
  redoLabel?: string;
  draft?: { changes: { label: string; enabled: boolean }[] };
  /** The draft changes the scenario, or takes something as given. */
  isDrafted: boolean;
}

/** Sent on the same port as Comlink's replies, so the page has a call's status before its result. */
export type WorkerEvent = { status: Status } | LibraryEvent | { call: number; progress: Progress };

export type ReadBlob = (blob: Blob) => Promise<ArrayBuffer>;

export interface WorkerApi {
  /** Opens this scenario if it is stored, or else the one used last. The worker holds `lock` while it lives. */
  start(options: { scenarioId?: string; lock: string }, readBlob: ReadBlob): Promise<void>;
  /** `idSpace` is the one that the page showed. Another may open before the call has its turn. */
  call(call: number, feature: string, name: string, args: unknown[], idSpace?: string): Promise<unknown>;
  /** Loads a feature ahead of its first use. */
  load(feature: string): Promise<void>;
  cancel(call: number): void;
}
