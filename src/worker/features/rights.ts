import { indirectRights, type Indirect } from '../../analysis/access/holdings';
import { isOutsider } from '../../analysis/access/outsiders';
import { editsFor } from '../../model/editor';
import { isUnknown, type EntityType, type EntriesKey, type Id } from '../../model/entity';
import { refuseIfLocked } from '../../model/entity-form';
import { FIELDS, targetsOf } from '../../model/fields';
import { rightsFor } from '../../model/levels';
import { groupBy } from '../../model/maps';
import { matcher } from '../../model/matcher';
import { pageOf, type Page } from '../../model/page';
import { scopeOf } from '../../model/resolve';
import type { Right } from '../../model/rights';
import { MissingEntity } from '../../model/refusal';
import type { Scenario } from '../../model/scenario';
import { listed } from '../../model/wording';
import { labelled, type Labelled } from '../browse/labelled';
import { subjectOf } from '../browse/wording';
import type { ChangeResult, Session } from '../session';

export interface RightsRow {
  to: Labelled;
  direct: readonly Right[];
  indirect: (Pick<Indirect, 'rights' | 'why'> & { from: Labelled })[];
  /** False for a workspace's own group that holds a Unity Catalog default. */
  grantable: boolean;
  /** Holds something in a workspace that it is not assigned to. */
  outsider: boolean;
}

export interface RightsTable extends Page<RightsRow> {
  choices: readonly Right[];
  /** Whether the key is written at all: an object with bindings is isolated, even with none listed. */
  listed: boolean;
  unknown: boolean;
}

/** One row for each holder of a direct or inherited right, those with a direct one first. `pinned` come before all. */
export function table(
  { scenario, engine }: Session,
  id: Id,
  key: EntriesKey,
  filter: string,
  limit: number,
  pinned: readonly Id[] = [],
): RightsTable | undefined {
  const entity = scenario.find(id);
  if (!entity) return undefined;
  const matches = matcher(filter);
  const { workspace } = scopeOf(scenario, entity);
  const direct = new Map(entity[key]?.map(({ to, rights }) => [to, rights]));
  const indirect = groupBy(indirectRights(scenario, entity, key), ({ to }) => to);
  const textOf = (to: Id): string =>
    [scenario.get(to).name, direct.get(to), indirect.get(to)?.map(({ rights }) => rights)].join(' ');
  const holders = [...new Set([...pinned, ...direct.keys(), ...indirect.keys()])].filter((to) =>
    matches(() => textOf(to)),
  );
  const page = pageOf(holders, limit, (to) => ({
    to: labelled(scenario, scenario.get(to)),
    direct: direct.get(to) ?? [],
    indirect: (indirect.get(to) ?? []).map(({ rights, why, from }) => ({
      rights,
      why,
      from: labelled(scenario, from),
    })),
    grantable: targetsOf(entity.type, key).includes(scenario.get(to).type),
    outsider: workspace !== undefined && isOutsider(engine, scenario.get(to), workspace),
  }));
  return {
    ...page,
    choices: rightsFor(scenario, entity, key),
    listed: entity[key] !== undefined,
    unknown: isUnknown(entity, key),
  };
}

/** The rights that every one of these objects takes, and the workspace whose local groups may hold them. */
export function offered(
  { scenario }: Session,
  ids: readonly Id[],
  key: EntriesKey,
): { subject: string; choices: Right[]; workspace?: Id; type?: EntityType } {
  const entities = ids.flatMap((id) => scenario.find(id) ?? []);
  if (entities.length === 0) throw new MissingEntity();
  const [first = [], ...others] = entities.map((entity) => rightsFor(scenario, entity, key));
  return {
    subject: subjectOf(scenario, ids),
    type: entities.every(({ type }) => type === entities[0]?.type) ? entities[0]?.type : undefined,
    choices: first.filter((right) => others.every((choices) => choices.includes(right))),
    workspace: entities[0] && scopeOf(scenario, entities[0]).workspace,
  };
}

export const outsiders = ({ scenario, engine }: Session, ids: readonly Id[], workspace: Id): Labelled[] =>
  ids
    .flatMap((id) => scenario.find(id) ?? [])
    .filter((principal) => isOutsider(engine, principal, workspace))
    .map((principal) => labelled(scenario, principal));

export interface RightsChange {
  on: readonly Id[];
  key: EntriesKey;
  to: readonly Id[];
  rights: readonly Right[];
}

function label(scenario: Scenario, verb: 'give' | 'take', { on, key, to, rights }: RightsChange): string {
  const [object, holder] = [subjectOf(scenario, on), subjectOf(scenario, to)];
  if (key === 'bindings')
    return verb === 'give'
      ? `Bind ${object} to ${holder} (${listed(rights)})`
      : `Unbind ${object} from ${holder}`;
  if (key === 'resources')
    return verb === 'give'
      ? `Attach ${holder} to ${object} with ${listed(rights)}`
      : `Detach ${holder} from ${object}`;
  if (key === 'denies')
    return `${verb === 'give' ? 'Deny' : 'Lift the denial of'} ${listed(rights)} on ${object} to ${holder}`;
  return verb === 'give'
    ? `Grant ${listed(rights)} on ${object} to ${holder}`
    : `Revoke ${listed(rights)} on ${object} from ${holder}`;
}

export function change(session: Session, verb: 'give' | 'take', wanted: RightsChange): ChangeResult {
  return session.edit(label(session.scenario, verb, wanted), (editor) => {
    for (const id of wanted.on) {
      refuseIfLocked(session.scenario, id, wanted.key);
      for (const to of wanted.to) for (const right of wanted.rights) editor[verb](id, wanted.key, to, right);
    }
  });
}

/** Starts or stops listing bindings or entitlements, in place of the defaults. */
export function setListed(session: Session, id: Id, key: EntriesKey, isListed: boolean): ChangeResult {
  const what = `${FIELDS[key].label.toLowerCase()} of ${subjectOf(session.scenario, [id])}`;
  return session.change(isListed ? `List the ${what}` : `Reset the ${what}`, (scenario) =>
    editsFor(scenario, (editor) => {
      if (!isListed) return editor.set(id, key, undefined);
      // What held by default is written out, so that listing alone changes as little as possible.
      const defaults = indirectRights(scenario, scenario.get(id), key).filter(
        ({ rights }) => rights.length > 0,
      );
      editor.set(
        id,
        key,
        defaults.map(({ to, rights }) => ({ to, rights })),
      );
    }),
  );
}
