import type { Engine } from '../../engine/engine';
import { asBits, bothBits, idsIn } from '../../engine/evaluate/crowd';
import type { ByClass, Logic } from '../../engine/evaluate/verdicts';
import { ACTION_KINDS, type ActionKind } from '../../model/action-names';
import { isUnknown, type Entity, type Id } from '../../model/entity';
import { cached, groupBy, newMap } from '../../model/maps';
import { described } from '../../model/names';
import { originOf } from '../../model/origins';
import { TYPES } from '../../model/types';
import { capitalised } from '../../model/wording';
import { dutiesOn } from '../../rules/duties';
import { YES } from '../../rules/requirement';
import { countsText } from '../diff/claims';
import { Extents, type GrantExtent } from './extent';
import type { Grant } from './ledger';

/** One grant, in words. */
export interface GrantRow extends GrantExtent {
  /** The catalog, workspace or metastore that it is in. */
  readonly place: string;
  readonly holder: string;
  readonly holderType: string;
  /** For a group: its users and service principals at any depth. */
  readonly members?: readonly string[];
  readonly hasUnknownMembers: boolean;
  /** Those of the list's principals who are certainly allowed something by it. */
  readonly users: readonly string[];
  /** "USE SCHEMA, SELECT", or "Owner". */
  readonly grant: string;
  readonly on: string;
  /** The gravest first. */
  readonly kinds: readonly ActionKind[];
  readonly owner: string;
  readonly writtenIn: string;
}

/** People in the order of their names. */
interface NameList {
  readonly ids: readonly Id[];
  readonly names: readonly string[];
}

const roleText = (role: string): string => role.replace(/\s*\b(?:of|on|in|to|by)$/, '');

/** Words the grants of one version. */
export class GrantWording {
  readonly extents: Extents;
  private readonly members = new Map<Id, NameList>();
  private readonly places = new Map<Id, string>();
  private readonly userNames = new Map<Id, Map<ByClass, readonly string[]>>();

  constructor(
    private readonly engine: Engine,
    private readonly logic: Logic,
  ) {
    this.extents = new Extents(engine.scenario);
  }

  row(grant: Grant): GrantRow {
    const { scenario, membership } = this.engine;
    const holder = scenario.get(grant.holder);
    const on = [...new Set([...grant.on].flat())].map((id) => scenario.get(id));
    const counts = new Map([...groupBy(on, ({ type }) => type)].map(([type, { length }]) => [type, length]));
    const isGroup = membership.isGroup(holder.id);
    const workspace = holder.type === 'localGroup' ? ` of ${scenario.get(holder.parent).name}` : '';
    const [rights, role] = [[...grant.rights].sort(), roleText(grant.role ?? '')];
    const origins = on.flatMap((entity) =>
      [...rights, grant.list].flatMap((right) => originOf(entity, holder.id, right) ?? []),
    );
    return {
      place: cached(this.places, grant.home, (id) => capitalised(described(scenario, scenario.get(id)))),
      holder: holder.name + workspace,
      holderType: `${holder.active === false ? 'deactivated ' : ''}${TYPES[holder.type].label}`,
      members: isGroup ? this.membersOf(holder.id).names : undefined,
      hasUnknownMembers: isGroup && membership.opennessOf(holder.id).length > 0,
      users: this.usersOf(grant),
      grant:
        rights.length > 0
          ? `${rights.join(', ')}${role && ` (${role})`}`
          : capitalised(role || 'being this principal'),
      on: on.length === 1 ? described(scenario, on[0] as Entity) : countsText(counts),
      kinds: ACTION_KINDS.toReversed().filter((kind) => grant.sure.has(kind) || grant.possible.has(kind)),
      ...this.extents.of(grant),
      owner: this.ownerText(on),
      writtenIn: [...new Set(origins)].join(', '),
    };
  }

  private ownerText(on: readonly Entity[]): string {
    const owners = new Set<string>();
    for (const entity of on) {
      const duties = dutiesOn(entity).filter(({ post }) => post.inCharge && post.key !== 'admins');
      for (const { holder } of duties) owners.add(this.engine.scenario.get(holder).name);
      if (duties.length === 0 && (isUnknown(entity, 'owner') || isUnknown(entity, 'creator')))
        owners.add('not known');
    }
    return [...owners].sort().join(', ');
  }

  private byName(ids: readonly Id[]): NameList {
    const { scenario, membership } = this.engine;
    const people = ids
      .filter((id) => !membership.isGroup(id))
      .map((id) => scenario.get(id))
      .sort((a, b) => (a.name < b.name ? -1 : Number(a.name > b.name)));
    return { ids: people.map(({ id }) => id), names: people.map(({ name }) => name) };
  }

  private membersOf(group: Id): NameList {
    const { membership } = this.engine;
    return cached(this.members, group, () =>
      this.byName(
        idsIn(bothBits(membership.people, asBits(membership.crowdOf(group), membership.words).sure)),
      ),
    );
  }

  /** They are among the holder's members, who are sorted once for all its grants. */
  private usersOf({ holder, classes, singles }: Grant): readonly string[] {
    const { logic } = this;
    if (!this.engine.membership.isGroup(holder)) return this.byName([...singles]).names;
    const { ids, names } = this.membersOf(holder);
    const isUsual = (id: Id): boolean => logic.cast.has(id) && logic.truthFor(classes, id) === YES;
    const those = (test: (id: Id) => boolean): readonly string[] =>
      ids.every(test) ? names : names.filter((_, at) => test(ids[at] as Id));
    return [...singles].every(isUsual)
      ? cached(cached(this.userNames, holder, newMap<ByClass, readonly string[]>), classes, () =>
          those(isUsual),
        )
      : those((id) => isUsual(id) || singles.has(id));
  }
}
