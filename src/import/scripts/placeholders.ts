import { statementsIn } from '../../sql/parse/script';
import { keywords } from '../../sql/parse/tokens';
import { quoteString } from '../../sql/quote';
import type { Builder } from '../build/builder';
import { GOVERNING, MAY_WRITE } from './governing';
import { hasMark } from './marks';
import { assignmentsIn, ASSIGNS, IN_SESSION, type Assignment } from './variables';

const NAME = String.raw`[A-Za-z_][\w.-]*`;
const FORMS = [
  String.raw`\$\{\s*(${NAME})\s*\}`,
  String.raw`\{\{\s*(${NAME})\s*\}\}`,
  String.raw`\{(${NAME}(?:\[[^\]{}\n]{1,80}\]|\(\))?)\}`,
  // Not a type such as ARRAY<INT>, and not two comparisons.
  String.raw`(?<!\b(?:ARRAY|MAP|STRUCT)\s?)<(?![^>]*\s(?:AND|OR)\s)([A-Za-z][\w @.-]{0,60}(?<! ))>`,
  String.raw`(?<=[\s.\x60])\$([A-Za-z_]\w*)\b(?!\$)`,
];
const PLACEHOLDER = new RegExp(FORMS.join('|'), 'gi');
/** One that gives the catalog or schema of a name. */
const IN_A_NAME = new RegExp(String.raw`${FORMS[0]}(?=[\w\x60]*\.)`, 'g');
const IDENTIFIER = /\bIDENTIFIER\s*\((?:'[^'\n]*'|"[^"\n]*"|[^()'"]|\([^()]*\)){1,500}\)/gi;
/** What each of the forms above starts with. */
const MAY_NEED_FILLING = /[${<]|IDENTIFIER/i;
const PARAMETER = /'[^']*'|"[^"]*"|:?\b([A-Za-z_][\w.]*)\b(?!\s*\()/g;
/** Comments, bodies in another language, and the ends of statements. Quoted text is matched to step over it. */
const STRUCTURE = /'(?:[^'\\\n]|\\.)*'|`[^`\n]*`|--[^\n]*|\/\*[^]*?(?:\*\/|$)|\$\$[^]*?(?:\$\$|$)|;/g;

const QUOTED = String.raw`(?:'([^'\n]*)'|"([^"\n]*)")`;
const DEFAULTS = [
  String.raw`\bCREATE\s+WIDGET\s+\w+\s+\x60?(\w+)\x60?\s+DEFAULT\s+${QUOTED}`,
  String.raw`\bwidgets\.(?:text|dropdown|combobox)\(\s*(?:name\s*=\s*)?['"](\w+)['"]\s*,\s*(?:defaultValue\s*=\s*)?${QUOTED}`,
  String.raw`\bDECLARE\s+(?:OR\s+REPLACE\s+)?(?:VAR(?:IABLE)?\s+)?(\w+)(?:\s+STRING)?\s*(?:DEFAULT|=)\s*${QUOTED}`,
  String.raw`\bSET\s+(?:VAR(?:IABLE)?\s+)?([\w.]+)\s*=\s*(?:${QUOTED}|([\w-]+))\s*(?:;|$)`,
  String.raw`^(?:val )?(\w+) *= *${QUOTED} *(?:#.*)?$`,
].map((pattern) => new RegExp(pattern, 'gim'));
const WIDGET_READ = /^(\w+) *= *dbutils\.widgets\.get\(\s*['"](\w+)['"]/gm;

/** The values that a script itself gives its names, in widgets, variables and plain assignments. */
export function defaultsIn(text: string): Map<string, string> {
  const code = text.replace(/^[ \t]*(?:--|#|\/\/).*/gm, '');
  const defaults = new Map<string, string>();
  for (const pattern of DEFAULTS)
    for (const [, name = '', ...values] of code.matchAll(pattern)) {
      const value = values.find(Boolean);
      if (value !== undefined && !defaults.has(name) && !/[<{]/.test(value)) defaults.set(name, value);
    }
  for (const [, name = '', widget = ''] of code.matchAll(WIDGET_READ)) {
    const value = defaults.get(widget);
    if (value !== undefined) defaults.set(name, value);
  }
  return defaults;
}

/** Whether a name suggests that its value must not be shown or kept. */
export const isSecretName = (name: string): boolean =>
  /(?:passw(?:or)?d|pwd|token|secret|(?:api|access|account|private|secret)[_.-]?key|\bpat|_pat)(?:[_.-]?value)?$/i.test(
    name,
  );

/** The user's value, or else this script's own, which need not be that of another script. */
export function askPlaceholder(builder: Builder, name: string, own: string | undefined): string {
  const standIn = name.replace(/\W+/g, '_').replace(/_$/, '');
  if (isSecretName(name) && own !== undefined) return standIn;
  const hint =
    own === undefined ? 'With no value, its own name stands in for it.' : 'The script gives this default.';
  const key = `set:${name}`;
  builder.report.ask({ key, label: `Placeholder ${name}`, fallback: own ?? standIn, hint });
  return builder.report.answer(key) ?? own ?? standIn;
}

/** The user's value for what the code works out as it runs. */
export function askComputed({ report }: Builder, name: string): string | undefined {
  const hint = 'Only running the code would show it. With no value, what depends on it is not known.';
  if (!isSecretName(name)) report.ask({ key: `set:${name}`, label: `Value of ${name}`, fallback: '', hint });
  return report.answer(`set:${name}`) || undefined;
}

const LONGEST_VALUE = 1000;
const IDENTIFIES = /\bIDENTIFIER\s*\(/i;
const ROUTINES = keywords('PROCEDURE FUNCTION');

/** What `valueOf` gives nothing for is left. */
const replaced = (code: string, pattern: RegExp, valueOf: (name: string) => string | undefined): string =>
  code.replace(
    pattern,
    (all, ...groups: (string | undefined)[]) =>
      valueOf(groups.slice(0, FORMS.length).find(Boolean) ?? '') ?? all,
  );

/** By name in lower case, with placeholders for what comes from outside. Undefined if it is worked out as it runs. */
type AssignedValues = Map<string, string | undefined>;

/** Fills in the placeholders of one run of a script, asking once for each. */
export class PlaceholderFiller {
  /** What `${name}` means. */
  readonly #settings: AssignedValues = new Map();
  /** What a bare name in `IDENTIFIER(…)` means. */
  readonly #variables: AssignedValues = new Map();

  constructor(
    private readonly builder: Builder,
    private readonly defaults: ReadonlyMap<string, string>,
  ) {}

  /** Those in comments and in queries do not matter, and are left. So is one whose value is worked out as it runs. */
  filled(sql: string, mayNotRun = false): string {
    const followsOrder = this.#variables.size > 0 || ASSIGNS.test(sql) || IDENTIFIES.test(sql);
    if (!followsOrder) return this.#fillStatements(sql);
    let [filled, from] = ['', 0];
    for (const tokens of statementsIn(sql)) {
      const to = tokens.at(-1)?.to ?? from;
      const isRoutine =
        tokens[0]?.key === 'CREATE' && tokens.slice(1, 5).some(({ key }) => ROUTINES.has(key));
      filled += this.#fillStatements(sql.slice(from, to), isRoutine);
      from = to;
      for (const each of assignmentsIn(tokens, sql, (name) => this.#variables.has(name)))
        this.#note(mayNotRun ? { ...each, value: undefined } : each);
    }
    return filled + sql.slice(from);
  }

  /** For statements between which no value changes. */
  #fillStatements(sql: string, isRoutine = false): string {
    if (!MAY_NEED_FILLING.test(sql)) return sql;
    const fill = (code: string): string =>
      replaced(code, PLACEHOLDER, this.#setting).replace(IDENTIFIER, (call) =>
        call.replace(PARAMETER, (text, name?: string) => {
          const value = name && (text.startsWith(':') ? this.#given(name) : this.#variable(name, isRoutine));
          return name && value !== undefined ? quoteString(value) : text;
        }),
      );
    const fillNames = (code: string): string => replaced(code, IN_A_NAME, this.#setting);

    let filled = '';
    /** Code and comments by turns. */
    let pieces: string[] = [];
    let from = 0;
    const endStatement = (): void => {
      const code = pieces.filter((_, at) => at % 2 === 0).join('\n');
      const matters = GOVERNING.test(code) || /^\s*(?:USE|GRANT|REVOKE)\s/i.test(code);
      const filler = matters ? fill : MAY_WRITE.test(code) ? fillNames : String;
      filled += pieces.map((piece, at) => (at % 2 === 0 ? filler(piece) : piece)).join('');
      pieces = [];
    };
    for (const { 0: text, index } of sql.matchAll(STRUCTURE)) {
      if (/^['`]/.test(text)) continue;
      pieces.push(sql.slice(from, index), text);
      from = index + text.length;
      if (text === ';') endStatement();
    }
    pieces.push(sql.slice(from));
    endStatement();
    return filled;
  }

  readonly #given = (name: string): string => askPlaceholder(this.builder, name, this.defaults.get(name));

  readonly #setting = (name: string): string | undefined => this.#valueIn(this.#settings, name);

  #variable(written: string, isRoutine: boolean): string | undefined {
    const name = written.replace(IN_SESSION, '');
    // What a routine is given, or declares, differs from call to call.
    if (isRoutine && !this.#variables.has(name.toLowerCase())) return undefined;
    return this.#valueIn(this.#variables, name);
  }

  #valueIn(assigned: AssignedValues, name: string): string | undefined {
    if (!assigned.has(name.toLowerCase())) return this.#given(name);
    const value = assigned.get(name.toLowerCase());
    if (value === undefined) return askComputed(this.builder, name);
    if (this.builder.report.answer(`set:${name}`) === undefined && value.match(PLACEHOLDER))
      return replaced(value, PLACEHOLDER, this.#given);
    return askPlaceholder(this.builder, name, value);
  }

  #note({ name, isVariable, value: parts }: Assignment): void {
    let isKnown = parts !== undefined;
    const earlier = (assigned: AssignedValues, used: string, isNeeded: boolean): string | undefined => {
      const value = this.builder.report.answer(`set:${used}`) ?? assigned.get(used.toLowerCase());
      isKnown &&= value !== undefined || !(isNeeded || assigned.has(used.toLowerCase()));
      return value;
    };
    const texts = (parts ?? []).map((part) =>
      typeof part === 'string'
        ? replaced(part, PLACEHOLDER, (used) => earlier(this.#settings, used, false))
        : earlier(this.#variables, part.variable, true),
    );
    const value = texts.join('');
    const assigned = isVariable ? this.#variables : this.#settings;
    assigned.set(name, isKnown && value.length <= LONGEST_VALUE && !hasMark(value) ? value : undefined);
  }
}
