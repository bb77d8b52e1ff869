import type { Notice, Status } from '../../worker/protocol';

export type PageNotice = Notice | { kind: 'restarted'; lostEdits: boolean };

/** The session as the page sees it. Fields are separate signals, so a save does not wake those who read the name. */
class AppState {
  ready = $state(false);
  /** Whether the first view has its answer. Storage and the service worker wait for this, and leave it the network. */
  settled = $state(false);
  revision = $state(0);
  scenarioId = $state('');
  idSpace = $state('');
  scenarioName = $state('');
  save = $state<Status['save']>('saved');
  saveFailure = $state<Status['saveFailure']>();
  isRemovedElsewhere = $state(false);
  hasUsage = $state(false);
  undoLabel = $state<string>();
  redoLabel = $state<string>();
  draft = $state.raw<Status['draft']>();
  isDrafted = $state(false);
  notices = $state.raw<PageNotice[]>([]);
  /** Set when the worker cannot run at all. */
  failure = $state<string>();

  update({ draft, ...rest }: Status): void {
    Object.assign(this, rest, { ready: true });
    if (JSON.stringify(draft) !== JSON.stringify(this.draft)) this.draft = draft;
  }

  notify(notice: PageNotice): void {
    const same = JSON.stringify(notice);
    this.notices = [...this.notices.filter((other) => JSON.stringify(other) !== same), notice];
  }

  dismiss(notice: PageNotice): void {
    this.notices = this.notices.filter((other) => other !== notice);
  }
}

export const app = new AppState();
