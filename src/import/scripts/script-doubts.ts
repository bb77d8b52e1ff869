import { editedId } from '../../model/edits';
import type { Id } from '../../model/entity';
import { isSecurableType } from '../../model/types';
import type { Builder } from '../build/builder';
import { perRun } from '../source';
import type { SqlImporter } from './import-sql';
import { marksOf } from './unread-changes';

/**
 * What the scripts of one import leave unread may change whatever any of them creates, as files need not be in the
 * order in which they ran. Any other objects are only named, or are told by other files.
 */
class ScriptDoubts {
  /** What a call of one of their procedures may change. */
  readonly #ofProcedures = new Set<string>();
  /** Whether one of them calls a procedure. */
  #hasCall = false;
  readonly #fields = new Set<string>();
  readonly #created = new Set<Id>();
  /** How many fields and edits the marks take in. */
  #marked: { readonly fields: number; readonly edits: number };

  constructor(private readonly builder: Builder) {
    this.#marked = { fields: 0, edits: builder.editor.edits.length };
  }

  /** After each script. Unless more is in doubt, only what was edited since can lack a mark. */
  mark({ fieldsInDoubt, fieldsOfProcedures, callsProcedure }: SqlImporter): void {
    const { builder } = this;
    this.#hasCall ||= callsProcedure;
    for (const key of fieldsOfProcedures) this.#ofProcedures.add(key);
    for (const key of [...fieldsInDoubt, ...(this.#hasCall ? this.#ofProcedures : [])]) this.#fields.add(key);
    const edits = builder.editor.edits.slice(this.#marked.edits);
    for (const edit of edits) if (edit.op === 'add') this.#created.add(edit.entity.id);
    for (const id of this.#fields.size > this.#marked.fields ? this.#created : new Set(edits.map(editedId))) {
      const object = this.#created.has(id) && builder.scenario.find(id);
      if (object && isSecurableType(object.type)) builder.unknown(id, ...marksOf(object, this.#fields));
    }
    this.#marked = { fields: this.#fields.size, edits: builder.editor.edits.length };
  }
}

/** First asked for when the first script starts. */
export const doubtsOf = perRun((builder) => new ScriptDoubts(builder));
