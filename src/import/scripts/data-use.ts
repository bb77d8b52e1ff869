import type { Entity, Ref } from '../../model/entity';
import { pathProblem } from '../../model/paths';
import { orRefusal, Refusal } from '../../model/refusal';
import { splitName } from '../../sql/parse/names';
import { pathAccess, tableAccess, withoutPlaceholders } from '../../sql/parse/sources';
import type { QueryAccess, Statement } from '../../sql/parse/syntax';
import type { Context, Namespace } from '../../sql/run/context';
import { dependenciesOf, expand } from '../../sql/run/queries';
import type { Builder } from '../build/builder';
import type { CodeEffect } from '../python/machine';
import { isWholeText } from '../python/values';

const NOWHERE = { from: 0, to: 0 };

/** Gathers what a notebook reads and writes. Names are looked up only if the scenario gets the notebook. */
export class DataUse {
  /** Whether nothing else can be read or written. */
  isWhole = true;
  readonly #found: (readonly [Namespace, readonly QueryAccess[]])[] = [];

  constructor(private readonly context: () => Context) {}

  get isEmpty(): boolean {
    return this.#found.length === 0;
  }

  statement(statement: Statement): void {
    const defined = statement.is === 'create' && statement.target.kind === 'table' ? statement : undefined;
    const body = statement.is === 'query' ? statement.body : defined?.definition.body;
    if (!body) return;
    if (body.unread) this.isWhole = false;
    this.#add(defined ? [...body.accesses, tableAccess('insert', defined.target.name)] : body.accesses);
  }

  /** A query that may not run, or whose text is known only in part. */
  doubted(statement: Statement): void {
    if (statement.is === 'query') this.isWhole = false;
  }

  effect({ is, name, writes, doubt }: CodeEffect & { is: 'table' | 'path' }): void {
    const parts = is === 'table' ? orRefusal(() => splitName(name)) : [];
    if (doubt !== undefined || !isWholeText(name) || parts instanceof Refusal) this.isWhole = false;
    else if (is === 'table') this.#add([tableAccess(writes ? 'insert' : 'select', { ...NOWHERE, parts })]);
    else
      this.#add([
        pathAccess(writes ? 'write-files' : 'read-files', {
          ...NOWHERE,
          text: name.replace(/^dbfs:(?=\/Volumes)|\?.*|(?<=:\/\/)[^/@:]*:[^@]*@/g, ''),
        }),
      ]);
  }

  /** As the code names them. */
  names(): string[] {
    const accesses = this.#found.flatMap(([, each]) => each);
    return [
      ...new Set(
        accesses.flatMap((access) =>
          access.on === 'object'
            ? access.target.name.parts.join('.')
            : access.on === 'path'
              ? access.path.text
              : [],
        ),
      ),
    ];
  }

  /** States it of each copy of the notebook. */
  state(builder: Builder, notebooks: readonly Entity[]): void {
    const context = this.context();
    const refs = { reads: new Set<Ref>(), writes: new Set<Ref>() };
    for (const [namespace, accesses] of this.#found) {
      Object.assign(context.namespace, { catalog: undefined, schema: undefined }, namespace);
      const { reads, writes, complete } = dependenciesOf(context, { accesses });
      for (const ref of reads) refs.reads.add(ref);
      for (const ref of writes) refs.writes.add(ref);
      this.isWhole &&= complete;
    }
    for (const { id } of notebooks)
      for (const key of ['reads', 'writes'] as const) {
        for (const ref of refs[key]) builder.editor.link(id, key, ref);
        if (this.isWhole) builder.set(id, key, refs[key].size > 0 ? [...refs[key]] : undefined);
        else builder.unknown(id, key);
      }
  }

  #add(accesses: readonly QueryAccess[]): void {
    const context = this.context();
    const named = accesses.filter(
      (access) => access.on !== 'object' || !access.maybeBuiltIn || context.namespace.catalog,
    );
    const { accesses: all, unread } = expand(context, withoutPlaceholders({ accesses: named }));
    // DBFS and local files are not governed by Unity Catalog.
    const expanded = all.filter((access) => access.on !== 'path' || !pathProblem(access.path.text, true));
    if (unread || expanded.length < all.length) this.isWhole = false;
    if (expanded.length > 0) this.#found.push([{ ...context.namespace }, expanded]);
  }
}
