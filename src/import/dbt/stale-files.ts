import { joinPath } from '../files/paths';
import { JsonObject } from '../json/object';
import { JsonError, parseDocuments } from '../json/parse';
import { rawCodeOf, valuesOf } from './nodes';

const squeezed = (code: string): string => code.replace(/\s+/g, ' ').trim();

function nodesIn(manifest: string): JsonObject[] {
  try {
    const [first] = parseDocuments(manifest);
    const document = first?.value instanceof JsonObject ? first.value : undefined;
    const disabled = document?.object('disabled');
    return [
      ...valuesOf(document?.object('nodes')),
      ...(disabled?.keys().flatMap((key) => disabled.objects(key)) ?? []),
    ];
  } catch (error) {
    // The reader of the manifest reports it.
    if (error instanceof JsonError) return [];
    throw error;
  }
}

/** The models, given as code by path, that a manifest lacks or has in another version. */
export function staleFiles(manifest: string, models: ReadonlyMap<string, string>): string[] {
  const known = new Map(
    nodesIn(manifest).flatMap((node) => {
      const path = node.text('original_file_path')?.replaceAll('\\', '/');
      return path === undefined ? [] : [[joinPath(path), node] as const];
    }),
  );
  return [...(known.size > 0 ? models : [])].flatMap(([path, code]) => {
    const node = known.get(path);
    return node && squeezed(rawCodeOf(node) ?? code) === squeezed(code) ? [] : path;
  });
}
