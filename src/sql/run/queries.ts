import type { ActionName } from '../../model/action-names';
import { type EntityType, type Ref } from '../../model/entity';
import { isHiveType } from '../../model/hive';
import { cached } from '../../model/maps';
import { hiveLocation, isDbfsPath, pathProblem, volumeNameIn } from '../../model/paths';
import { unlessRefused } from '../../model/refusal';
import { lookUp } from '../../model/resolve';
import { SqlError } from '../parse/cursor';
import type { QueryAccess, QueryBody } from '../parse/syntax';
import { isInHive, type Context } from './context';

/** An access whose object has been found. */
export interface ResolvedAccess {
  readonly action: ActionName;
  readonly object: Ref;
}

export const temporaryKey = (kind: string, parts: readonly string[]): string =>
  `${kind === 'function' ? kind : 'view'} ${parts
    .join('.')
    .toLowerCase()
    .replace(/^global_temp\./, '')}`;

/** Puts in place of each temporary view what it reads, and leaves out built-in functions. */
export function expand(context: Context, { accesses, unread, readsFrame }: QueryBody): QueryBody {
  const expanded = accesses.flatMap((access): readonly QueryAccess[] => {
    if (access.on !== 'object') return [access];
    const { kind, name } = access.target;
    const behind = context.temporary.get(temporaryKey(kind, name.parts));
    if (behind?.unread) unread ??= name;
    readsFrame ||= behind?.readsFrame || (context.hasUnnamedFrame && kind === 'table' && !name.parts[1]);
    if (behind) return behind.accesses;
    if (!access.maybeBuiltIn) return [access];
    // An import would report a default schema as taken, for the sake of a built-in function.
    const { catalog, schema } = context.namespace;
    if (context.host.importing && !(catalog && schema)) return [];
    return unlessRefused(() => context.find(context.qualify(access.target))) ? [access] : [];
  });
  return { accesses: [...new Set(expanded)], unread, readsFrame };
}

function objectOf(context: Context, access: QueryAccess): Ref {
  if (access.on === 'object') return context.object(access.target).id;
  if (access.on === 'path') {
    const { text } = access.path;
    const inDbfs = hiveLocation(text);
    if (isDbfsPath(inDbfs) && !text.startsWith('/Workspace/') && !context.host.importing) return inDbfs;
    const problem = pathProblem(text, true);
    if (problem) throw new SqlError(problem, access.path);
    return text;
  }
  const [scope] = lookUp(context.scenario, 'secretScope', access.scope.text, {
    workspace: context.host.workspace,
  });
  if (!scope) throw new SqlError(`This workspace has no secret scope "${access.scope.text}".`, access.scope);
  return scope.id;
}

function distinct(uses: readonly ResolvedAccess[]): ResolvedAccess[] {
  const seen = new Map<string, ResolvedAccess>();
  for (const use of uses) cached(seen, `${use.action} ${use.object}`, () => use);
  return [...seen.values()];
}

/** Everything that running a query does, each once. */
export function usesOf(context: Context, body: QueryBody): ResolvedAccess[] {
  const { accesses, unread } = expand(context, body);
  if (unread)
    throw new SqlError(
      'This is not understood, or reaches an object that is known only when it runs. Write its name out, or ask about it in Ask.',
      unread,
    );
  return distinct(
    accesses.flatMap((access) =>
      // Hive asks only MODIFY of the table that is merged into.
      access.on === 'object' && access.isMergeTarget && isInHive(context.qualify(access.target))
        ? []
        : { action: access.action, object: objectOf(context, access) },
    ),
  );
}

export interface Dependencies {
  readonly reads: readonly Ref[];
  readonly writes: readonly Ref[];
  readonly complete: boolean;
}

const WRITES = /^(insert|update|delete|maintain|write-files)$/;

/** A scenario cannot say that a view of one metastore reads from the other. */
function crossesOver(context: Context, access: QueryAccess, holder: EntityType): boolean {
  const mention = access.on === 'object' ? unlessRefused(() => context.qualify(access.target)) : undefined;
  return isHiveType(holder) !== (mention !== undefined && isInHive(mention));
}

/** What a stored definition depends on, as a scenario lists it. `holder` is its type, unless it is a workspace's code. */
export function dependenciesOf(context: Context, body: QueryBody, holder?: EntityType): Dependencies {
  const [reads, writes] = [new Set<Ref>(), new Set<Ref>()];
  const { accesses, unread, readsFrame } = expand(context, body);
  let complete = !unread && !readsFrame;
  for (const access of accesses) {
    const listable =
      access.on !== 'secretScope' &&
      access.action !== 'remote-query' &&
      !(holder && crossesOver(context, access, holder));
    const volume = access.on === 'path' ? volumeNameIn(access.path.text) : undefined;
    const ref = listable
      ? context.attempt(() =>
          volume && access.on === 'path'
            ? context.object({ kind: 'volume', name: { ...access.path, parts: volume } }).id
            : objectOf(context, access),
        )
      : undefined;
    if (ref === undefined) complete = false;
    else (WRITES.test(access.action) ? writes : reads).add(ref);
  }
  if (!complete)
    context.host.note(
      'Not everything that its definition reads could be listed, so that is marked as not known.',
    );
  return { reads: [...reads], writes: [...writes], complete };
}
