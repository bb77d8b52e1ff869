import type { Entity, Id } from '../../model/entity';
import { groupBy } from '../../model/maps';
import type { Scenario } from '../../model/scenario';
import { gapIfUnset } from '../../rules/relatives';
import { Gap } from '../../rules/requirement';
import { actionsOfKind } from './kinds';
import type { Way } from './way';

/** The tables and volumes of one metastore, or of none, whose storage path is not known. */
export interface Unplaced {
  readonly ids: readonly Id[];
  /** What may open their files. Nothing tells them apart, so they share these. */
  readonly ways: readonly Way[];
}

export const metastoreOf = (scenario: Scenario, entity: Entity): Id | undefined =>
  scenario.enclosing(entity, 'metastore')?.id ?? scenario.enclosing(entity, 'workspace')?.metastore;

/** A workspace whose metastore is not known may be attached to any, or to none. */
export function metastoresFor(scenario: Scenario, entity: Entity): (Id | undefined)[] {
  const workspace = scenario.enclosing(entity, 'workspace');
  return workspace && gapIfUnset(workspace, 'metastore')
    ? [undefined, ...scenario.idsOf('metastore')]
    : [metastoreOf(scenario, entity)];
}

export const isUnplaced = (entity: Entity): boolean => gapIfUnset(entity, 'path') !== undefined;

/** Any storage of another metastore may hold them, and so may a path that one of `pathReaders` names. */
export function unplacedIn(scenario: Scenario, pathReaders: readonly Way[]): Unplaced[] {
  const unplaced = scenario.ofType('table', 'volume', 'hiveTable').filter(isUnplaced);
  if (unplaced.length === 0) return [];
  const stores = [
    ...scenario.ofType('externalLocation', 'anyFile'),
    ...scenario.ofType('table', 'volume').filter((each) => each.path !== undefined || isUnplaced(each)),
  ];
  return [...groupBy(unplaced, (each) => scenario.enclosing(each, 'metastore')?.id)].flatMap(
    ([home, own]) => {
      const doubt = new Gap(own[0] as Entity, 'path');
      const abroad = stores
        .filter((store) => home === undefined || metastoreOf(scenario, store) !== home)
        .flatMap(({ id, type }) =>
          actionsOfKind(type, 'read').map((action) => ({ action, object: id, on: id })),
        );
      const ways = [...abroad, ...pathReaders].map((way) => ({ ...way, doubt }));
      return ways.length > 0 ? { ids: own.map(({ id }) => id), ways } : [];
    },
  );
}

/** The missing fact by which a way may lead to this source. */
export const doubtAbout = (source: Entity, { doubt }: Way): Gap | undefined =>
  (doubt?.key === 'path' ? gapIfUnset(source, 'path') : undefined) ?? doubt;
