import type { Scenario } from '../../model/scenario';
import { finished, type Work } from '../../model/work';
import { cliForChange, cliText } from './cli/script';
import { scriptText, sqlForChange } from './sql/script';
import { terraformForChange, terraformText } from './terraform/script';

/** A change in one tool's language, as text to copy. */
export interface ChangeScript {
  readonly language: 'sql' | 'cli' | 'terraform';
  readonly label: string;
  readonly extension: string;
  /** Empty where the tool can carry none of it. */
  readonly code: string;
  readonly rollback: string;
  readonly notCarried: readonly string[];
  /** What will undo it. */
  readonly warnings: readonly string[];
  /** How many steps, of the change and of its rollback, wait for something to be looked up. */
  readonly heldBack: number;
  readonly rollbackHeldBack: number;
}

const LANGUAGES = [
  { language: 'sql', label: 'SQL', extension: 'sql', write: sqlForChange, text: scriptText },
  { language: 'cli', label: 'CLI', extension: 'sh', write: cliForChange, text: cliText },
  {
    language: 'terraform',
    label: 'Terraform',
    extension: 'tf',
    write: terraformForChange,
    text: terraformText,
  },
] as const;

export function* changeScriptsInSlices(before: Scenario, after: Scenario): Work<ChangeScript[]> {
  const scripts: ChangeScript[] = [];
  for (const { write, text, ...language } of LANGUAGES) {
    yield { done: scripts.length, total: LANGUAGES.length };
    const { rollback, ...change } = yield* write(before, after);
    scripts.push({
      ...language,
      code: change.statements.length > 0 ? text(change) : '',
      rollback: text(rollback),
      notCarried: change.notCarried,
      warnings: change.warnings,
      heldBack: change.heldBack,
      rollbackHeldBack: rollback.heldBack,
    });
  }
  return scripts;
}

/** The difference between two versions that descend from one scenario, in SQL, CLI commands and Terraform. */
export const changeScripts = (before: Scenario, after: Scenario): ChangeScript[] =>
  finished(changeScriptsInSlices(before, after));
