import { joinPath } from '../files/paths';
import type { JsonObject } from '../json/object';
import { rawCodeOf, valuesOf } from './nodes';

const squeezed = (code: string): string => code.replace(/\s+/g, ' ').trim();

function nodesIn(manifest: JsonObject): JsonObject[] {
  const disabled = manifest.object('disabled');
  return [
    ...valuesOf(manifest.object('nodes')),
    ...(disabled?.keys().flatMap((key) => disabled.objects(key)) ?? []),
  ];
}

/** The models, given as code by path, that a manifest lacks or has in another version. */
export function staleFiles(manifest: JsonObject, models: ReadonlyMap<string, string>): string[] {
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
