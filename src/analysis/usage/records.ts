import { actionFor, isRecipientAction } from '../../engine/evaluate/request';
import type { ActionName } from '../../model/action-names';
import { normalAction } from '../../model/action-words';
import {
  ACCOUNT,
  isId,
  isPrincipalId,
  type Entity,
  type EntityType,
  type Id,
  type Question,
  type Ref,
} from '../../model/entity';
import { PRINCIPALS } from '../../model/fields';
import { addTo, cached } from '../../model/maps';
import { identityNamed } from '../../model/names';
import { ASKABLE_TYPES, soleWorkspace } from '../../model/question';
import { orRefusal, Refusal, unlessRefused } from '../../model/refusal';
import { hiveTypeFor, lookUp, lookUpIn, parseType, pathIn, tryResolve } from '../../model/resolve';
import type { Scenario } from '../../model/scenario';
import { isSecurableType, isWorkspaceObjectType, TYPES } from '../../model/types';
import type { Work } from '../../model/work';
import type { RecordedDeed, RecordedRunner, Usage } from './usage';

/** The rows that are about one action on one object of the scenario. */
export interface RecordedAccess {
  readonly action: ActionName;
  readonly object: Ref;
  /** The workspace that holds the object, if one does. */
  readonly home?: Id;
  readonly rows: number[];
}

/** What the system tables call some types. */
const TYPE_WORDS: Readonly<Record<string, EntityType>> = {
  dashboardv3: 'dashboard',
  dbsqldashboard: 'legacyDashboard',
  dbsqlquery: 'query',
  streamingtable: 'table',
  sqlwarehouse: 'warehouse',
};

export const typeNamed = (word: string): EntityType | undefined =>
  parseType(word) ??
  Object.entries(TYPE_WORDS).find(([each]) => each === word.toLowerCase().replace(/[\s_]/g, ''))?.[1];

/** Events of the account have the workspace 0. */
const namesNoWorkspace = (name: string): boolean => name === '' || name === '0';

function principalNamed(scenario: Scenario, name: string): Id | undefined {
  const found = identityNamed(scenario, name) ?? tryResolve(scenario, name, PRINCIPALS, {});
  return (found ?? tryResolve(scenario, name, ['recipient'], { anyMetastore: true }))?.id;
}

/** Usage as one version of a scenario reads it: each row is in one of `accesses` or among the `strays`. */
export class Records {
  readonly accesses: RecordedAccess[] = [];
  /** The rows that name something which the scenario lacks, by a sentence that says what. */
  readonly strays = new Map<string, number[]>();
  readonly #who: readonly (Id | undefined)[];
  /** For each name a workspace, or why there is none. Without workspaces, everything is asked in one nameless place. */
  readonly #places: readonly (Id | undefined | string)[];
  readonly #accessAt: Int32Array;
  readonly #byExternalId = new Map<EntityType, Map<string, Entity[]>>();

  constructor(
    readonly scenario: Scenario,
    readonly usage: Usage,
  ) {
    this.#who = usage.principals.map((name) => principalNamed(scenario, name));
    this.#places = usage.workspaces.map((name) => this.#workspaceNamed(name));
    this.#accessAt = new Int32Array(usage.size).fill(-1);
  }

  get strayCount(): number {
    return [...this.strays.values()].reduce((sum, rows) => sum + rows.length, 0);
  }

  /** Everyone whom a row names. */
  get principals(): Id[] {
    return this.#who.filter(isId).filter(isPrincipalId);
  }

  whoOf(row: number): Id | undefined {
    return this.#who[this.usage.principal[row]!];
  }

  workspaceOf(row: number): Id | undefined {
    const place = this.#places[this.usage.workspace[row]!];
    return isId(place) ? place : undefined;
  }

  /** Nothing for a stray. */
  questionOf(row: number): Question | undefined {
    const [access, who] = [this.accesses[this.#accessAt[row]!], this.whoOf(row)];
    if (!access || who === undefined) return undefined;
    const { action, object, home } = access;
    return {
      who,
      action,
      object,
      workspace: isPrincipalId(who) ? (home ?? this.workspaceOf(row)) : undefined,
    };
  }

  /** Everything that a name may mean from a workspace, or from anywhere. Logs call workspace objects by their ids, and may call a view a table. */
  lookUp(type: EntityType, name: string, workspace?: Id): Entity[] {
    const { scenario } = this;
    const plain = name.replaceAll('`', '');
    if (type === 'workspace') return [this.#workspaceNamed(name)].filter(isId).map((id) => scenario.get(id));
    const inHive = hiveTypeFor(type, plain, ASKABLE_TYPES);
    if (inHive) return lookUp(scenario, inHive, plain, { workspace });
    const metastore = scenario.find(workspace)?.metastore;
    const scope = { workspace, metastore, anyMetastore: true, isUnplaced: metastore === undefined };
    if (!isWorkspaceObjectType(type)) return lookUp(scenario, type, plain, scope);
    const homes = workspace === undefined ? scenario.idsOf('workspace') : [workspace];
    const byId = this.#withId(type, name).filter(({ id }) =>
      homes.some((home) => scenario.isWithin(id, home)),
    );
    return byId.length > 0 ? byId : homes.flatMap((home) => lookUpIn(scenario, home, type, name));
  }

  /** A name in the logs may be that of something new, inside a schema or catalog that the scenario has. */
  containersOf(name: string, workspace?: Id): Entity[] {
    const parts = name.split('.');
    const schemas = this.lookUp('schema', parts.slice(0, 2).join('.'), workspace);
    return schemas.length > 0 ? schemas : this.lookUp('catalog', parts[0]!, workspace);
  }

  /** Whether a stray names a principal or an object that is not there, and not merely a workspace, type or action. */
  namesWhatMayBeGone(row: number): boolean {
    if (this.whoOf(row) === undefined) return true;
    const { type: word, object } = this.usage.deeds[this.usage.deed[row]!]!;
    const type = typeNamed(word);
    return !!type && type !== 'path' && this.lookUp(type, object, this.workspaceOf(row)).length === 0;
  }

  /** The job, notebook or the like behind a row, if the scenario has it. */
  runnerNamed({ type: word, id }: RecordedRunner, workspace?: Id): Entity | undefined {
    const type = typeNamed(word);
    const [found, other] = type && isWorkspaceObjectType(type) ? this.lookUp(type, id, workspace) : [];
    return other ? undefined : found;
  }

  *place(): Work<this> {
    const { usage, scenario } = this;
    const metastores = this.#places.map((place) =>
      isId(place) ? (scenario.get(place).metastore ?? place) : ACCOUNT,
    );
    const strangers = usage.principals.map((name) => `There is no principal "${name}".`);
    for (let row = 0; row < usage.size;) {
      const deedAt = usage.deed[row]!;
      const deed = usage.deeds[deedAt]!;
      const type = typeNamed(deed.type);
      const isLocal =
        type !== undefined &&
        !isSecurableType(hiveTypeFor(type, deed.object, ASKABLE_TYPES) ?? type) &&
        type !== 'path';
      // A securable's name means the same in all workspaces of a metastore.
      const found = new Map<number, number | string>();
      for (; row < usage.size && usage.deed[row] === deedAt; row++) {
        const placeAt = usage.workspace[row]!;
        const key = isLocal ? placeAt : metastores[placeAt]!;
        let at = found.get(key);
        if (at === undefined) found.set(key, (at = this.#accessFor(deed, type, this.workspaceOf(row))));
        const why = this.#flawOf(row, at, strangers);
        if (why !== undefined) addTo(this.strays, why, row);
        else this.accesses[(this.#accessAt[row] = at as number)]!.rows.push(row);
      }
      if (deedAt % DEEDS_AT_ONCE === 0) yield { done: row, total: usage.size, label: 'Matching usage' };
    }
    return this;
  }

  #flawOf(row: number, at: number | string, strangers: readonly string[]): string | undefined {
    const { usage } = this;
    const [who, place] = [this.whoOf(row), this.#places[usage.workspace[row]!]];
    if (who === undefined) return strangers[usage.principal[row]!];
    if (typeof at === 'string') return typeof place === 'string' && place !== NO_WORKSPACE ? place : at;
    const { action, object, home } = this.accesses[at]!;
    if (!isPrincipalId(who))
      return isId(object) && isRecipientAction(this.scenario.get(object).type, action)
        ? undefined
        : 'A recipient can only read a shared asset.';
    return typeof place === 'string' && !(place === NO_WORKSPACE && home !== undefined) ? place : undefined;
  }

  /** The position of a new access, or why there is none. */
  #accessFor(deed: RecordedDeed, type: EntityType | undefined, workspace: Id | undefined): number | string {
    const access = orRefusal((): RecordedAccess => {
      if (!type || (type !== 'path' && !ASKABLE_TYPES.includes(type)))
        throw new Refusal(`"${deed.type}" is not a type of object.`);
      const action = normalAction(deed.action);
      const path = type === 'path' ? unlessRefused(() => pathIn(`path:${deed.object}`)) : undefined;
      const [entity, other] = type === 'path' ? [] : this.lookUp(type, deed.object, workspace);
      const object = path ?? entity?.id;
      if (object === undefined || other)
        throw new Refusal(
          `There is ${other ? 'more than one' : 'no'} ${TYPES[type].label} "${deed.object}".`,
        );
      actionFor(entity?.type ?? type, action, undefined);
      return { action, object, home: entity && this.scenario.enclosing(entity, 'workspace')?.id, rows: [] };
    });
    return access instanceof Refusal ? access.message : this.accesses.push(access) - 1;
  }

  #workspaceNamed(name: string): Id | undefined | string {
    const { scenario } = this;
    if (scenario.idsOf('workspace').length === 0) return undefined;
    if (namesNoWorkspace(name)) return soleWorkspace(scenario) ?? NO_WORKSPACE;
    const found = this.#withId('workspace', name)[0] ?? scenario.child(ACCOUNT, 'workspace', name);
    return found?.id ?? `No workspace has the id or name "${name}".`;
  }

  #withId(type: EntityType, externalId: string): readonly Entity[] {
    const index = cached(this.#byExternalId, type, () => {
      const entities = new Map<string, Entity[]>();
      for (const entity of this.scenario.ofType(type))
        if (entity.externalId !== undefined) addTo(entities, entity.externalId, entity);
      return entities;
    });
    return index.get(externalId) ?? [];
  }
}

const NO_WORKSPACE = 'The row names no workspace, and the scenario has several.';
const DEEDS_AT_ONCE = 64;
const PLACED = new WeakMap<Usage, WeakMap<Scenario, Records>>();

/** It is kept for as long as both are. */
export function* recordsIn(scenario: Scenario, usage: Usage): Work<Records> {
  const known = cached(PLACED, usage, () => new WeakMap<Scenario, Records>());
  const records = known.get(scenario) ?? (yield* new Records(scenario, usage).place());
  known.set(scenario, records);
  return records;
}
