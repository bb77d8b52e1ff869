import { unlessRefused } from '../../model/refusal';
import { someOf } from '../../model/wording';
import { placeText, type ImportReport } from '../build/report';
import { textIn } from '../files/input-file';
import { fingerprintOfScript } from '../scripts/fingerprint';
import type { Project } from './project';
import type { Settings } from './settings';

const IMPORTED = /^[ \t]*(?:from|import)[ \t]+(\w+)/gm;

/** Keeps the packages that define or change resources, and those that they import. `home` is the bundle's folder. */
export function notePython(
  report: ImportReport,
  { folder, settings }: Project,
  home: string,
  python: Settings,
): void {
  const entryPoints = ['resources', 'mutators'].flatMap((key) => python.texts(key));
  const packages = new Set(entryPoints.map((each) => each.split(/[.:]/)[0]));
  const parts = new Map<string, string>();
  for (const name of packages)
    for (const path of folder.under(home)) {
      const [inner, file] = [path.slice(home === '' ? 0 : home.length + 1), folder.file(path)];
      if (!file || /^(?:src\/)?(\w+)(?:\.py$|\/.*\.py$)/.exec(inner)?.[1] !== name) continue;
      const text = unlessRefused(() => textIn(file)) ?? '';
      parts.set(inner, fingerprintOfScript(file) ?? text);
      for (const [, imported] of text.matchAll(IMPORTED)) packages.add(imported);
    }
  report.unfollowed.entries.set(`${settings.object('bundle')?.text('name')} python`, {
    at: placeText(python.place),
    parts,
    explain: (changed) =>
      `The Python that defines resources differs in ${someOf(changed, String)}, and is not run.`,
  });
}
