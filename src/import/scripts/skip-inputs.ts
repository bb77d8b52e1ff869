import { fingerprintOf, fingerprintOfText } from '../../sql/parse/fingerprint';
import { parseLazily } from '../../sql/parse/script';
import type { Statement } from '../../sql/parse/syntax';
import { tokenize } from '../../sql/parse/tokens';
import { isGoverning } from '../../sql/run/execute';
import type { SkipInputs } from '../build/unfollowed';
import { HOLES, isWholeText } from '../python/values';
import type { ScriptRun } from './effects';
import { hasMark } from './marks';

/** Placeholders, parameters, and SQL that makes SQL. */
const DYNAMIC = /[${]|<\w+>|(?<![\w:]):[a-z_]|\b(?:IDENTIFIER|IMMEDIATE|CALL|BEGIN)\b/i;

/** Without the query that fills a table, which is compared as a write. */
function printOf(statement: Statement, source: string): string {
  const tokens = tokenize(source);
  const isFilled =
    statement.is === 'create' && statement.target.kind === 'table' && !statement.definition.streaming;
  let depth = 0;
  const query = tokens.findIndex(
    ({ key }) => (depth += Number(key === '(') - Number(key === ')')) === 0 && key === 'AS',
  );
  return fingerprintOf(isFilled && query >= 0 ? tokens.slice(0, query) : tokens);
}

/** Of the statements that bear on access, if all that is not known of them is the value of a widget. */
function printOfAccess({ effects, widgets }: ScriptRun): string | undefined {
  const prints: string[] = [];
  for (const effect of effects) {
    if (effect.is === 'unread') return undefined;
    if (effect.is !== 'sql') continue;
    const sql = effect.text.replace(HOLES, (_, label: string) =>
      widgets.has(label) ? `qwidget${fingerprintOfText([label])}q` : 'qhole0q',
    );
    for (const { statement, from, to } of parseLazily(sql)) {
      if (statement && !isGoverning(statement)) continue;
      const source = sql.slice(from, to);
      if (!statement || effect.doubt !== undefined || hasMark(source) || DYNAMIC.test(source))
        return undefined;
      prints.push(printOf(statement, source));
    }
  }
  return fingerprintOfText(prints);
}

export const skipInputsOf = (run: ScriptRun): SkipInputs => ({
  print: printOfAccess(run),
  takesSettings:
    run.widgets.size > 0 ||
    run.effects.some((effect) =>
      effect.is === 'sql'
        ? effect.doubt !== undefined || !isWholeText(effect.text) || DYNAMIC.test(effect.text)
        : effect.is === 'unread' || effect.is === 'call',
    ),
});
