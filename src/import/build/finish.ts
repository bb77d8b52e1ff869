import { columnMatches } from '../../model/carried';
import { parseCondition, tagKeysIn } from '../../model/condition';
import { editedId, setEdit, type Edit, type SettableKey } from '../../model/edits';
import { ACCOUNT, isUnknown, type Entity, type Id } from '../../model/entity';
import { described } from '../../model/names';
import type { Scenario } from '../../model/scenario';
import { aLabel, isPrincipalType } from '../../model/types';
import { capitalised } from '../../model/wording';
import type { Builder } from './builder';
import { repair } from './repair';
import type { FilePlace } from './report';

/** Makes what was gathered a valid scenario, and reports the guesses that no evidence has replaced. */
export function* finish(builder: Builder): Generator<void, Scenario> {
  attachWorkspaces(builder);
  builder.managers.write();
  builder.origins.write();
  yield* repair(builder);
  const policies: (readonly [Entity, FilePlace])[] = [];
  for (const [edit, place] of builder.history(
    (each) => each.op === 'add' && mayBeGuessed(builder, each.entity.id),
  )) {
    const entity = builder.scenario.get(editedId(edit));
    builder.at = place;
    reportGuess(builder, entity);
    if (entity.type === 'policy') policies.push([entity, place]);
    yield;
  }
  const governed = builder.scenario.idsOf('governedTag').length;
  for (const [policy, place] of policies) {
    builder.at = place;
    governTags(builder, policy);
  }
  if (builder.scenario.idsOf('governedTag').length > governed) yield* repair(builder);
  return builder.scenario.fork();
}

function attachWorkspaces(builder: Builder): void {
  const metastore = builder.securables.used;
  // An estate that is only opened gains none, or a slip in the name would look like one of its own.
  const isWanted = metastore !== undefined || builder.scenario.idsOf('workspace').length === 0;
  if (isWanted && builder.report.answer('workspace')) builder.workspaces.current();
  for (const id of builder.workspaces.used) {
    const workspace = builder.scenario.find(id);
    if (!workspace || workspace.metastore !== undefined) continue;
    if (builder.base.find(id) && !isUnknown(workspace, 'metastore')) continue;
    if (metastore === undefined) builder.unknown(id, 'metastore');
    else builder.set(id, 'metastore', metastore);
  }
}

function mayBeGuessed({ scenario, stubs }: Builder, id: Id): boolean {
  const entity = scenario.find(id);
  return !!entity && (entity.type === 'policy' || isUnknown(entity, 'type') || stubs.has(id));
}

function reportGuess(builder: Builder, entity: Entity): void {
  const provisional = isUnknown(entity, 'type');
  if (isPrincipalType(entity.type)) {
    if (provisional) builder.guess(`"${entity.name}" is taken to be ${aLabel(entity.type)}, from its name.`);
  } else if (builder.stubs.has(entity.id)) {
    const doubt = provisional ? ' Its type is provisional.' : '';
    builder.guess(
      `${capitalised(described(builder.scenario, entity))} is named, but never created or listed.${doubt}`,
    );
  }
}

/** A policy works only on governed tags, so one that exists shows that its tags are governed. */
function governTags(builder: Builder, policy: Entity): void {
  if (!isUnknown(builder.scenario.account, 'governedTags')) return;
  for (const key of [policy.when, ...columnMatches(policy).map(({ condition }) => condition)].flatMap(
    (text) => (text ? tagKeysIn(parseCondition(text)) : []),
  )) {
    if (builder.scenario.child(ACCOUNT, 'governedTag', key)) continue;
    builder.editor.create('governedTag', ACCOUNT, key, { unknown: ['values', 'assigners'] });
    builder.guess(`The tag "${key}" is taken to be governed, because a policy uses it.`);
  }
}

/** Edits that turn one version into another, with one for each changed field however long its list. */
export function editsBetween(before: Scenario, after: Scenario): Edit[] {
  const edits: Edit[] = before.all().flatMap(({ id }) => (after.find(id) ? [] : { op: 'remove', id }));
  for (const entity of after.all()) {
    const old = before.find(entity.id);
    if (!old) edits.push({ op: 'add', entity });
    else if (old !== entity)
      for (const key of Object.keys({ ...old, ...entity }) as SettableKey[])
        if (old[key] !== entity[key] && JSON.stringify(old[key]) !== JSON.stringify(entity[key]))
          edits.push(setEdit(entity.id, key, entity[key]));
  }
  return edits;
}
