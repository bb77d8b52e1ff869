import { addTo } from '../../model/maps';
import type { Source } from '../source';
import { JsonObject, objectsIn, type Json } from './object';
import type { JsonDocument } from './parse';
import { readAssignments } from './replies';
import { BINDINGS, GRANTS, LISTS, type Nameless, NAMELESS, type Shape, SHAPES } from './shapes';

/** Finds the records and replies in the output of the Databricks CLI or REST API, whatever wraps them. */
export function readApiJson(source: Source, documents: readonly JsonDocument[]): void {
  const records = new Map<Shape, JsonObject[]>();
  let replies = 0;
  const siblings = new Map<Nameless, number>();
  const wholeLists: { line: number; shape: Shape; items: JsonObject[] }[] = [];
  /** For each list that is being read, whether pages of it are still to come. */
  const awaited = new Map<Shape | undefined, boolean>();
  const shapeOf = (value: JsonObject, key: string): Shape | undefined =>
    LISTS.get(key) ?? SHAPES.find(({ fits }) => fits(value));

  function reply(
    kind: Nameless,
    items: readonly JsonObject[],
    line: number,
    wrappers: readonly JsonObject[],
  ): true {
    const key = ++replies === 1 ? source.file : `${source.file}#${replies}`;
    source.formats.add(`JSON: ${kind.label}`);
    const id = kind.read === readAssignments ? wrappers[0]?.text('workspace_id') : undefined;
    // Early, so that files which name no workspace default to this one.
    if (id !== undefined) source.once('workspaceIds', line, (builder) => builder.workspaces.withId(id));
    siblings.set(kind, (siblings.get(kind) ?? 0) + 1);
    source.each(kind.phase, [{ line, items, wrappers, key }], (builder, each) =>
      kind.read(builder, { ...each, hasSiblings: siblings.get(kind)! > 1 }),
    );
    return true;
  }

  function visitList(
    list: readonly Json[],
    line: number,
    wrappers: readonly JsonObject[],
    key: string,
  ): boolean {
    const items = objectsIn([...list]);
    const [first] = items;
    const kind = NAMELESS.find((each) => (first ? each.fits(first) : each.key === key));
    if (kind) return reply(kind, items, line, wrappers);
    // A package.json has a list of folders under the same key.
    if (key === 'workspaces' && typeof list[0] === 'string' && /^\d+$/.test(list[0]))
      return reply(
        BINDINGS,
        list.map((id) => new JsonObject(line, [['workspace_id', id]])),
        line,
        wrappers,
      );
    const unread = items.filter((item) => !visit(item, item.line, wrappers, key));
    if (unread.length === items.length) return false;
    const shape = first && shapeOf(first, key);
    const isPage = wrappers.some((wrapper) => wrapper.text('next_page_token'));
    if (shape?.settle) awaited.set(shape, isPage);
    if (shape?.settle && !isPage && items.every((item) => shapeOf(item, key) === shape))
      wholeLists.push({ line, shape, items });
    for (const item of unread) source.skip(item.line, 'This record is not of a kind that Grantlab reads.');
    return true;
  }

  function visit(value: Json, line: number, wrappers: readonly JsonObject[], key = ''): boolean {
    if (Array.isArray(value)) return visitList(value, line, wrappers, key);
    if (!(value instanceof JsonObject)) return false;
    // `grants get` prints this for an object with no grants.
    if (value.size === 0)
      return (key === 'reply' || (key === '' && wrappers.length === 0)) && reply(GRANTS, [], line, wrappers);
    const shape = shapeOf(value, key);
    if (shape?.fits(value)) {
      addTo(records, shape, value);
      if (!value.has('privilege_assignments')) return true;
    }
    const found = [...value].filter(([name, inner]) => visit(inner, value.line, [value, ...wrappers], name));
    const listed = value.objects('Resources').length + Number(value.text('startIndex') ?? 1) - 1;
    if (value.text('next_page_token') || listed < Number(value.text('totalResults')))
      source.warn(value.line, 'This is one page of a longer list. Import the pages that follow it too.');
    return found.length > 0;
  }

  for (const { line, value } of documents) {
    if (visit(value, line, [])) continue;
    const isEmpty = Array.isArray(value) && value.length === 0;
    source.isEmptyList ||= isEmpty && documents.length === 1;
    source.skip(
      line,
      isEmpty
        ? 'This list is empty.'
        : 'This JSON is not a Databricks reply, a Terraform state or plan, or a notebook that Grantlab reads.',
    );
  }
  for (const [{ label, passes }, items] of records) {
    source.formats.add(`JSON: ${label}`);
    passes.forEach(([phase, fact], index) => source.each(phase, items, fact, index === 0));
  }
  for (const { line, shape, items } of wholeLists)
    if (!awaited.get(shape)) source.once('coverage', line, (builder) => shape.settle?.(builder, items));
}
