import workerUrl from '../../worker/main?worker&url';

let entry: string | undefined;

/** A worker loaded by URL ignores the page's Content Security Policy; one started from a blob inherits it. */
export function spawnWorker(): Worker {
  const source = `import ${JSON.stringify(new URL(workerUrl, location.href))};`;
  entry ??= URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  return new Worker(entry, { type: 'module' });
}
