import type { BrowserContext } from '@playwright/test';

declare global {
  interface Window {
    callWorker(feature: string, name: string, ...args: unknown[]): Promise<unknown>;
  }
}

/** Gives each page a `callWorker`, which sends the app's worker the same messages as the app, only faster. */
export function exposeWorker(context: BrowserContext) {
  return context.addInitScript(() => {
    window.Worker = class extends Worker {
      constructor(url: string | URL, options?: WorkerOptions) {
        super(url, options);
        let calls = 0;
        window.callWorker = (feature, name, ...args) =>
          new Promise((resolve, reject) => {
            const call = --calls;
            const onReply = ({ data }: MessageEvent) => {
              if (data.id !== `test${call}`) return;
              this.removeEventListener('message', onReply);
              if (data.type === 'RAW') resolve(data.value);
              else reject(new Error(data.value.value.message));
            };
            this.addEventListener('message', onReply);
            const argumentList = [call, feature, name, args].map((value) => ({ type: 'RAW', value }));
            this.postMessage({ id: `test${call}`, type: 'APPLY', path: ['call'], argumentList });
          });
      }
    };
  });
}
