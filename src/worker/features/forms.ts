import { titleOf } from '../../analysis/edits/sentences';
import { commit } from '../../model/commit';
import { dependents, type Dependents } from '../../model/dependents';
import { editsFor, fieldLock, isBuiltIn } from '../../model/editor';
import {
  ACCOUNT,
  type Entity,
  type EntityType,
  type FieldKey,
  type Fields,
  type Id,
} from '../../model/entity';
import { HIVE_CATALOG } from '../../model/hive';
import { applyForm, formOf, formProblem, likelyParent, type EntityForm } from '../../model/entity-form';
import { FIELDS } from '../../model/fields';
import { isNeeded } from '../../model/gone';
import { groupBy } from '../../model/maps';
import { described } from '../../model/names';
import { pageOf, type Page } from '../../model/page';
import type { Problem } from '../../model/problem';
import { soleMetastore } from '../../model/question';
import { MissingEntity, orRefusal, Refusal, unlessRefused } from '../../model/refusal';
import { scopeOf } from '../../model/resolve';
import type { Scenario } from '../../model/scenario';
import { aLabel, deniedAs, takesOnlyDenials, TYPES } from '../../model/types';
import type { Work } from '../../model/work';
import { labelled, type Labelled } from '../browse/labelled';
import { subjectOf } from '../browse/wording';
import type { ChangeResult, Session } from '../session';

function likelyFields(scenario: Scenario, type: EntityType, parent: Entity | undefined): Fields {
  if (type === 'policy')
    return parent && takesOnlyDenials(parent.type)
      ? { kind: 'deny', for: deniedAs(parent.type) ?? 'catalog' }
      : { kind: 'rowFilter' };
  if (type !== 'workspace') return {};
  const users = scenario.idsOf('user');
  return { metastore: soleMetastore(scenario), members: users.length === 1 ? [...users] : undefined };
}

export function blank({ scenario }: Session, type: EntityType, near?: Id): EntityForm {
  const name = type === 'hiveCatalog' ? HIVE_CATALOG : '';
  const parent = likelyParent(scenario, type, near);
  return {
    type,
    parent,
    name,
    fields: likelyFields(scenario, type, parent === undefined ? undefined : scenario.find(parent)),
  };
}

export const filled = ({ scenario }: Session, id: Id): EntityForm => formOf(scenario.get(id));

/** What limits the choices in a form. */
export interface FormContext {
  /** Pickers offer only what is in these. */
  scope: { workspace?: Id; metastore?: Id };
  /** Why a field cannot change. */
  locks: Partial<Record<FieldKey, string>>;
  builtIn: boolean;
  governedTags: [key: string, values: readonly string[]][];
}

export function context({ scenario }: Session, id?: Id, parent?: Id): FormContext {
  const entity = scenario.find(id);
  const place = entity?.type === 'workspace' ? entity : (scenario.find(parent) ?? scenario.account);
  const { workspace, metastore } = scopeOf(scenario, place);
  const keys = entity ? TYPES[entity.type].fields : [];
  return {
    scope: { workspace, metastore },
    locks: Object.fromEntries(keys.map((key) => [key, entity && fieldLock(scenario, entity, key)])),
    builtIn: entity !== undefined && isBuiltIn(scenario, entity),
    governedTags: scenario.ofType('governedTag').map(({ name, values }) => [name, values ?? []]),
  };
}

function problemsOf(scenario: Scenario, steps: Parameters<typeof editsFor>[1]): readonly Problem[] {
  const result = orRefusal(() => commit(scenario, editsFor(scenario, steps)));
  if (result instanceof Refusal) return [{ id: ACCOUNT, message: result.message }];
  return result.ok ? [] : result.problems;
}

/** Why saving would be refused. Only a problem with the entity itself keeps its `key`. */
export function check({ scenario }: Session, before: EntityForm, after: EntityForm): Problem[] {
  let id: Id | undefined;
  const own = formProblem(scenario, before, after);
  const problems = problemsOf(scenario, (editor) => (id = applyForm(editor, before, after))).map((problem) =>
    problem.id === id ? problem : { ...problem, key: undefined },
  );
  return own ? [own, ...problems] : problems;
}

function changeLabel(scenario: Scenario, before: EntityForm, after: EntityForm): string {
  if (after.id === undefined)
    return `Create ${after.name ? `${TYPES[after.type].label} ${after.name}` : aLabel(after.type)}`;
  const edits = unlessRefused(() => editsFor(scenario, (editor) => applyForm(editor, before, after)));
  return titleOf(scenario, edits ?? []) ?? `Edit ${subjectOf(scenario, [after.id])}`;
}

export function save(session: Session, before: EntityForm, after: EntityForm): ChangeResult & { id: Id } {
  let id = ACCOUNT;
  const problem = formProblem(session.scenario, before, after);
  if (problem) return { ok: false, problems: [problem], id };
  const result = session.edit(
    changeLabel(session.scenario, before, after),
    (editor) => (id = applyForm(editor, before, after)),
  );
  return { ...result, id };
}

export interface Dependent {
  entity: Labelled;
  field: string;
  target: string;
}

export interface Deletion {
  subject: string;
  /** What goes too, by type. */
  inside: Page<Labelled>[];
  /** What stays, but no longer names it. */
  mentions: Page<Dependent>;
  /** What stays, and goes on naming it in words. */
  dangling: Page<Dependent>;
  problems: readonly Problem[];
}

const removing =
  (ids: readonly Id[]): Parameters<typeof editsFor>[1] =>
  (editor) => {
    // One may already have gone with another that held it.
    for (const id of ids) if (editor.scenario.find(id)) editor.remove(id);
  };

/** A trial cannot pause, so a larger deletion goes without. Should it be refused, the deletion itself says why. */
const MOST_TRIED = 1000;

export function* previewDeletion({ scenario }: Session, ids: readonly Id[]): Work<Deletion> {
  const present = ids.filter((id) => scenario.find(id));
  if (present.length === 0) throw new MissingEntity();
  const effects: Dependents[] = [];
  for (const id of present) {
    effects.push(dependents(scenario, id));
    yield;
  }
  const removed = new Set(effects.flatMap((effect) => effect.removed));
  const chosen = new Set(ids);
  const inside = [...removed].filter((entity) => !chosen.has(entity.id) && !entity.implicit);
  const namings = effects
    .flatMap((effect) => effect.namings)
    .map(({ holder, ...rest }) => ({ entity: holder, ...rest }));
  const mentions = [
    ...effects.flatMap((effect) => effect.mentions),
    ...namings.filter(({ onDelete }) => onDelete),
  ];
  const fails = ({ entity, key }: (typeof mentions)[number]): boolean =>
    key !== 'name' && isNeeded(entity, key);
  const listed = (all: readonly { entity: Entity; key: FieldKey | 'name'; target: Id }[]): Page<Dependent> =>
    pageOf(
      all.filter(({ entity }) => !removed.has(entity)),
      100,
      ({ entity, key, target }) => ({
        entity: labelled(scenario, entity),
        field: key === 'name' ? 'Named after' : FIELDS[key].label,
        target: described(scenario, scenario.get(target)),
      }),
    );
  yield;
  return {
    subject: subjectOf(scenario, present),
    inside: [...groupBy(inside, ({ type }) => type).values()].map((entities) =>
      pageOf(entities, 5, (entity) => labelled(scenario, entity)),
    ),
    mentions: listed(mentions.filter((each) => !fails(each))),
    dangling: listed([...mentions.filter(fails), ...namings.filter(({ onDelete }) => !onDelete)]),
    problems: removed.size + mentions.length > MOST_TRIED ? [] : problemsOf(scenario, removing(present)),
  };
}

export const remove = (session: Session, ids: readonly Id[]): ChangeResult =>
  session.edit(`Delete ${subjectOf(session.scenario, ids)}`, removing(ids));
