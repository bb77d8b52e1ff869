import { Refusal } from '../../model/refusal';
import type { Builder } from '../build/builder';
import { placeText } from '../build/report';
import { grant } from '../facts/grants';
import type { JsonObject } from '../json/object';
import type { Macros } from './macros';
import { materializationOf, partsOf, placeOf, typeOf } from './nodes';

const grantsOf = (node: JsonObject): JsonObject | undefined => node.object('config')?.object('grants');

/** Each run replaces a view, and the new one has none of the old one's grants. */
export const startsAfresh = (node: JsonObject): boolean =>
  typeOf(node) === 'view' && (node.object('config')?.get('view_update_via_alter') ?? false) === false;

/** Any `grants` but `{}` revokes every other direct grant, even of privileges that it does not mention. */
export const replacesGrants = (node: JsonObject): boolean => !!grantsOf(node)?.size || startsAfresh(node);

export function applyGrants(builder: Builder, file: string, macros: Macros, node: JsonObject): void {
  const [parts, own, isReplaced] = [partsOf(builder, node), grantsOf(node), replacesGrants(node)];
  const [name, { unfollowed, earlier }] = [parts.join('.'), builder.report];
  unfollowed.entries.set(`dbt grants ${name}`, {
    at: placeText(placeOf(file, node)),
    parts: new Map([['replaced', String(isReplaced)]]),
    explain: (_, was) =>
      was && !isReplaced
        ? `${name} no longer has grants, so dbt revokes nothing. To revoke, keep a privilege with an empty list.`
        : undefined,
  });
  // Built in another way, it may be dropped and made again without them.
  const built = `${materializationOf(node)} ${name}`;
  if (own?.size && !startsAfresh(node)) unfollowed.lastingGrants.set(built, own);
  const grants = isReplaced ? own : earlier?.lastingGrants.get(built);
  if (!isReplaced && !grants) return;
  const relation = builder.securables.mention('table', parts);
  builder.at = { file, line: (own ?? node).line };
  const macro = macros.grantingFor(node);
  if (macro !== undefined && grants?.size)
    builder.skip(`The grants of ${name} go through the project's own ${macro}, which is not run.`);
  const given = (macro === undefined ? (grants?.keys() ?? []) : []).flatMap((privilege) =>
    (grants?.texts(privilege) ?? []).map((grantee) =>
      builder.attempt(() => {
        if (grantee.includes('{{')) throw new Refusal('This grantee is Jinja, which is not rendered.');
        grant(builder, relation, grantee.replace(/^`(.*)`$/, '$1'), privilege.replace(/^\+/, ''));
        return true;
      }),
    ),
  );
  if (macro === undefined && !given.includes(undefined)) return builder.whole(relation.id, 'grants');
  builder.outdated(relation.id, 'grants');
  builder.doubt(relation.id, 'grants');
}
