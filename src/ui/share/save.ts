import type { Format } from '../../formats/scenario/write';
import { LESSON_SLOT } from '../../lessons/lesson';
import { fileStem } from '../../model/file-name';
import { app } from '../client';
import { aside } from '../client/aside';
import type { Call } from '../client/connection';
import { toast, toasts } from '../kit/toasts.svelte';
import { download } from '../kit/transfer';
import { keptByPage, tallyText } from './kept-by-page';

const PATIENCE_MS = 500;
const writer = aside<typeof import('../../worker/features/files')>('files');

/** Resolves to nothing if the user cancels. */
function whileWriting<T>(work: Call<T>): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const action = {
      label: 'Cancel',
      run(): void {
        resolve(undefined);
        work.cancel();
      },
    };
    const slow = setTimeout(() => toast('Writing the file. You can go on working.', { action }), PATIENCE_MS);
    void work.then(resolve, reject).then(() => {
      clearTimeout(slow);
      for (const each of toasts.list) if (each.action === action) toasts.dismiss(each);
    });
  });
}

export function downloadScenario(name: string, format: Format, content: BlobPart): string {
  const fileName = `${fileStem(name, 'scenario')}.${format}`;
  download(fileName, content, `application/${format}`);
  return fileName;
}

/** Downloads the open scenario, by default in the format that it came in. */
export async function saveScenarioFile(wanted?: Format): Promise<void> {
  const { scenarioName, isDrafted } = app;
  const save = app.scenarioId.startsWith(LESSON_SLOT) ? writer.saveLesson : writer.save;
  const written = await whileWriting(save(wanted));
  if (!written) return;
  const { format, file, rewritten } = written;
  const fileName = downloadScenario(scenarioName, format, file);
  toast(`Downloaded ${fileName}${isDrafted ? ', with the changes of the draft' : ''}`);
  if (rewritten)
    toast(
      `This change could not be fitted into the original text, so ${fileName} is written afresh, without its order and # comments. It says the same. Compare before you overwrite the original.`,
      { tone: 'error' },
    );
}

export async function backUpAll(): Promise<void> {
  const written = await whileWriting(writer.backUp(await keptByPage()));
  if (!written) return;
  const { file, kept, leftOut } = written;
  download(`grantlab-backup-${new Date().toISOString().slice(0, 10)}.json`, file, 'application/json');
  toast(`Backed up ${tallyText(kept)}`);
  if (leftOut.length > 0) toast(`Left out, as they cannot be read: ${leftOut.join(', ')}`, { tone: 'error' });
}
