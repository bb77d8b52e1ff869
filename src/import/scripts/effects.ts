import { quoteString } from '../../sql/quote';
import type { Builder } from '../build/builder';
import type { CodeEffect, Surroundings } from '../python/machine';
import { Program } from '../python/program';
import type { Syntax } from '../python/syntax';
import { hole, HOLES, PythonScope } from '../python/values';
import { withoutCell } from './cells';
import { GOVERNING } from './governing';
import { libraryOf, type FileDeployment, type ScriptFile } from './library';
import { askPlaceholder, isSecretName } from './placeholders';
import { plainScalaOf, scalaEffects } from './scala';

const MAX_INCLUDES = 200;
/** Each costs another reading of the notebook. */
const MAX_TRIED_INPUTS = 20;

export interface ScriptRun {
  readonly effects: CodeEffect[];
  /** The Python and Scala that was read for it. */
  readonly code: string[];
  /** The names of the values that it takes from outside. */
  readonly widgets: ReadonlySet<string>;
}

/** One reading of a script with what it includes. `input` gives the values that come from outside. */
function follow(
  builder: Builder,
  main: ScriptFile,
  input: Surroundings['input'],
  trees: Map<string, readonly Syntax[]>,
): Omit<ScriptRun, 'widgets'> {
  const library = libraryOf(builder);
  const code: string[] = [];
  const program = new Program(
    {
      input,
      module(name, from) {
        const script = library.module(name, withoutCell(from));
        const [cell, second] = script?.cells ?? [];
        if (!script || cell?.language !== 'python' || second) return undefined;
        code.push(cell.text);
        return { file: script.file, code: cell.text };
      },
    },
    trees,
  );
  let includes = 0;
  function read(script: ScriptFile, above: readonly ScriptFile[]): void {
    const [plainScala, scalaNames] = [plainScalaOf(script.cells), new PythonScope()];
    for (const cell of script.cells) {
      const asPython = plainScala.get(cell);
      const place = { file: cell.label ? `${script.file} (${cell.label})` : script.file, line: cell.line };
      if (cell.language === 'python' || cell.language === 'scala') code.push(cell.text);
      if (cell.language === 'python') program.runCell(cell.text, place);
      else if (asPython !== undefined) program.runCell(asPython, place, scalaNames);
      else if (cell.language === 'sql')
        program.effects.push({
          is: 'sql',
          place,
          text: program.withSettings(cell.text),
          doubt: program.ending,
          isCell: true,
        });
      else if (cell.language === 'scala')
        for (const effect of scalaEffects(cell, place)) program.effects.push(effect);
      else if (/^(?:set_|dot)?env$/.test(cell.language)) program.environment.spoil();
      else if (cell.language === 'r' || cell.language === 'sh') program.effects.push({ is: 'call', place });
      if (cell.language !== 'run') continue;
      const included = library.included(script, cell);
      const path = cell.text.trim().split(/\s/)[0];
      const cause = !included
        ? 'which is not among the files. Import their folder'
        : above.includes(included) || ++includes > MAX_INCLUDES
          ? `which leads in a circle or past the limit of ${MAX_INCLUDES} includes`
          : /\$\w+\s*=/.test(cell.text) && 'with arguments, which are not followed';
      if (cause) program.effects.push({ is: 'unread', place, why: `%run includes ${path}, ${cause}.` });
      else if (included) read(included, [...above, included]);
    }
  }
  read(main, [main]);
  program.finish();
  return { effects: program.effects, code };
}

const governingText = (effects: readonly CodeEffect[]): string =>
  effects
    .flatMap((effect) =>
      effect.is === 'sql' && GOVERNING.test(effect.text) ? `${effect.doubt}${effect.text}` : [],
    )
    .join('\n');

/** What a script does, in order. It asks for those of its widgets, settings and constants on which access depends. */
export function effectsOf(
  builder: Builder,
  script: ScriptFile,
  parameters?: FileDeployment['parameters'],
): ScriptRun {
  const trees = new Map<string, readonly Syntax[]>();
  const inputs = new Map<string, { fallback?: string; value?: string; isWidget: boolean }>();
  const widgets = new Set<string>();
  const input: Surroundings['input'] = (name, own, kind) => {
    const isWidget = kind === 'widget';
    if (isWidget) widgets.add(name);
    if (isSecretName(name)) return isWidget || /^\S{16,}$/.test(own ?? '') ? hole() : own;
    if (isWidget && parameters?.has(name)) return parameters.get(name);
    const value = builder.report.answer(`set:${name}`) ?? own;
    if (!inputs.has(name)) inputs.set(name, { fallback: own, value, isWidget });
    return value;
  };
  const run = follow(builder, script, input, trees);
  const text = governingText(run.effects);
  const words = new Set(text.replace(HOLES, ' ').match(/[\w@-]+/g));
  let tries = 0;
  for (const [name, { fallback, value, isWidget }] of text ? [...inputs] : []) {
    const other: Surroundings['input'] = (each, ...rest) =>
      each === name ? quoteString(name) : input(each, ...rest);
    const matters =
      (value !== undefined && words.has(value)) ||
      ((isWidget || text.includes(value ?? '')) &&
        ++tries <= MAX_TRIED_INPUTS &&
        governingText(follow(builder, script, other, trees).effects) !== text);
    if (matters && fallback !== undefined && /^[^\n]{1,200}$/.test(fallback))
      askPlaceholder(builder, name, fallback);
    else if (matters && isWidget) askPlaceholder(builder, name, undefined);
  }
  return { ...run, widgets };
}
