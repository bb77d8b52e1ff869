import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  type CompletionContext,
  type CompletionResult,
} from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { SQLDialect } from '@codemirror/lang-sql';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { linter, lintKeymap, setDiagnostics, type Diagnostic } from '@codemirror/lint';
import { EditorView, keymap, lineNumbers, placeholder } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import type { Suggestions } from '../../sql/complete';
import type { Span } from '../../sql/parse/tokens';

export interface EditorMark extends Span {
  readonly message: string;
}

export interface EditorOptions {
  text: string;
  describedBy: string;
  onchange: (text: string) => void;
  onselect: (selection: Span | undefined) => void;
  onrun: () => void;
  suggest: (textBeforeCursor: string) => Promise<Suggestions>;
  check: (text: string) => Promise<readonly EditorMark[]>;
}

/** How far back completion looks for the statement's start and for USE. */
const COMPLETION_REACH = 20_000;

const DATABRICKS = SQLDialect.define({
  keywords:
    `add all alter and apply as begin browse by call cascade case catalog catalogs clean column columns comment
    connection create credential database definer delete deny describe distinct drop else end except execute exists
    external files filter for foreign from function grant grants group if in insert into invoker is join like location
    manage managed mask match matched materialized merge metadata metastore model modify not on or order overwrite owner
    policy privileges procedure provider read recipient refresh remove rename replace return returns revoke room row
    schema schemas security select service set share show storage streaming table tables tag tags then to union unset
    update url use using values view views volume when where with write`.replace(/\s+/g, ' '),
  types: 'string int bigint boolean date timestamp decimal double float array map struct',
  identifierQuotes: '`',
  doubleQuotedStrings: true,
  doubleDollarQuotedStrings: true,
  backslashEscapes: true,
});

const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: 'var(--accent)', fontWeight: '600' },
  { tag: [tags.string, tags.number], color: 'var(--workspace)' },
  { tag: tags.special(tags.string), color: 'var(--principal)' },
  { tag: tags.typeName, color: 'var(--securable)' },
  { tag: tags.comment, color: 'var(--muted)', fontStyle: 'italic' },
]);

const THEME = EditorView.theme({
  '&': { height: '100%' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '1.6' },
  '.cm-content': { padding: 'var(--space-2) 0', caretColor: 'var(--text)' },
  '.cm-placeholder': { color: 'var(--muted)', fontStyle: 'italic' },
  '.cm-gutters': { border: '0', background: 'var(--sunken)', color: 'var(--muted)' },
  '.cm-tooltip, .cm-panels': {
    border: '1px solid var(--border)',
    borderRadius: 'var(--radius)',
    background: 'var(--surface)',
    boxShadow: 'var(--shadow)',
    color: 'var(--text)',
  },
  '.cm-tooltip-lint': { maxWidth: '60ch' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': { fontFamily: 'var(--mono)' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '3px var(--space-2)' },
  '.cm-tooltip-autocomplete ul li[aria-selected]': { background: 'var(--accent-soft)', color: 'var(--text)' },
  '.cm-completionDetail': { color: 'var(--muted)', fontFamily: 'var(--font)', fontStyle: 'normal' },
});

const diagnostic = (mark: EditorMark): Diagnostic => ({ ...mark, severity: 'error' });

/** CodeMirror, set up for Databricks SQL. */
export class SqlEditor {
  readonly #view: EditorView;
  /** Errors from the last run, which stand until the text changes. */
  #runMarks: readonly EditorMark[] | undefined;

  constructor(parent: HTMLElement, options: EditorOptions) {
    const complete = async ({
      state,
      pos,
      explicit,
    }: CompletionContext): Promise<CompletionResult | null> => {
      const before = state.sliceDoc(Math.max(0, pos - COMPLETION_REACH), pos);
      if (!explicit && !/[\p{L}\p{N}_.`]$/u.test(before)) return null;
      const { replaces, options: found } = await options.suggest(before);
      // The editor closes only a list that is open when it is left.
      if (!this.#view.hasFocus) return null;
      const from = pos - replaces;
      const closed = state.sliceDoc(from, from + 1) === '`' && state.sliceDoc(pos, pos + 1) === '`';
      // Offering only what is typed already would take the Enter meant for a new line.
      const isDone = !explicit && found[0]?.insert.toLowerCase() === state.sliceDoc(from, pos).toLowerCase();
      const choices = found.map(({ label, insert, detail }) => ({ label, detail, apply: insert }));
      return isDone ? null : { from, to: closed ? pos + 1 : pos, options: choices, filter: false };
    };
    const run = (): boolean => {
      options.onrun();
      return true;
    };
    this.#view = new EditorView({
      parent,
      doc: options.text,
      extensions: [
        keymap.of([
          { key: 'Mod-Enter', run },
          { key: 'Tab', run: acceptCompletion },
        ]),
        keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...lintKeymap]),
        lineNumbers(),
        history(),
        closeBrackets(),
        EditorView.lineWrapping,
        DATABRICKS.language,
        syntaxHighlighting(COLOURS),
        THEME,
        placeholder('Write or paste SQL here'),
        autocompletion({ override: [complete], icons: false }),
        linter(async ({ state }) =>
          (this.#runMarks ?? (await options.check(state.doc.toString()))).map(diagnostic),
        ),
        EditorView.contentAttributes.of({
          'aria-label': 'SQL script',
          'aria-describedby': options.describedBy,
          tabindex: '0',
        }),
        EditorView.updateListener.of(({ docChanged, selectionSet, state }) => {
          const { from, to, empty } = state.selection.main;
          if (docChanged) this.#runMarks = undefined;
          if (docChanged) options.onchange(state.doc.toString());
          if (docChanged || selectionSet) options.onselect(empty ? undefined : { from, to });
        }),
      ],
    });
  }

  mark(marks: readonly EditorMark[]): void {
    this.#runMarks = marks;
    this.#view.dispatch(setDiagnostics(this.#view.state, marks.map(diagnostic)));
  }

  /** Puts the cursor there. A selection would make the next run take only that part. */
  goTo(offset: number): void {
    this.#view.dispatch({
      selection: { anchor: Math.min(offset, this.#view.state.doc.length) },
      scrollIntoView: true,
    });
    this.#view.focus();
  }

  /** Takes in what another tab has typed. Undo brings back what stood here. */
  show(text: string): void {
    const { doc } = this.#view.state;
    if (text !== doc.toString()) this.#view.dispatch({ changes: { from: 0, to: doc.length, insert: text } });
  }

  append(sql: string): void {
    const { doc } = this.#view.state;
    const insert = doc.line(doc.lines).length > 0 ? `\n${sql}\n` : `${sql}\n`;
    this.#view.dispatch({ changes: { from: doc.length, insert } });
    this.goTo(Infinity);
  }

  destroy(): void {
    this.#view.destroy();
  }
}
