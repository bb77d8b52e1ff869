import { asBits, idsIn } from '../../engine/evaluate/crowd';
import type { Membership } from '../../engine/evaluate/membership';
import type { ByClass, Logic, Verdicts } from '../../engine/evaluate/verdicts';
import { Excepted, usualOf } from '../../engine/evaluate/verdicts';
import type { ActionKind } from '../../model/action-names';
import { ACCOUNT, type Entity, type Id } from '../../model/entity';
import { cached } from '../../model/maps';
import type { Scenario } from '../../model/scenario';
import { MAYBE, NO, YES, type Holder, type Truth } from '../../rules/requirement';

/** Lists of objects, which many grants share. They may overlap. */
export type Batches = Set<readonly Id[]>;

/** What one principal holds in one place, or one role that it has on several objects of a catalog or workspace. */
export interface Grant {
  /** The same in two aligned versions. */
  readonly key: string;
  readonly holder: Id;
  readonly on: Batches;
  /** The catalog, workspace or metastore that it is in. */
  readonly home: Id;
  /** "owner of", "by default on". */
  readonly role?: string;
  /** The list in which it is kept. */
  readonly list?: string;
  readonly rights: Set<string>;
  readonly sure: Map<ActionKind, Batches>;
  readonly possible: Map<ActionKind, Batches>;
  /** Those of its holder's members who are certainly allowed something by it: whole classes, and single principals. */
  classes: ByClass;
  readonly singles: Set<Id>;
}

export function homeOf(scenario: Scenario, entity: Entity): Id {
  const find = (type: 'catalog' | 'workspace' | 'metastore'): Id | undefined =>
    scenario.enclosing(entity, type)?.id;
  return find('catalog') ?? find('workspace') ?? find('metastore') ?? ACCOUNT;
}

const newBatches = (): Batches => new Set();

/** Gathers grants, each with what it reaches. */
export class GrantLedger {
  readonly grants = new Map<string, Grant>();
  /** By the key that is not known in full, the objects on which further grants may be missing. */
  readonly gaps = new Map<string, Batches>();
  private readonly alone = new Map<Id, readonly Id[]>();
  private readonly homes = new Map<Id, Id>();
  private readonly passedDown = new WeakMap<Holder, Grant>();

  constructor(
    private readonly scenario: Scenario,
    readonly membership: Membership,
    readonly logic: Logic,
  ) {}

  /** One list for each object, so that it is noted once. */
  only(id: Id): readonly Id[] {
    return cached(this.alone, id, () => [id]);
  }

  noteGap(key: string, objects: readonly Id[]): void {
    cached(this.gaps, key, newBatches).add(objects);
  }

  /** A holder without a right has a role. `on` then lists siblings on which it has the same. */
  grant({ who, right, as, key: list }: Omit<Holder, 'on'>, on: readonly Id[]): Grant {
    const first = this.scenario.get(on[0] as Id);
    const home = this.homes.get(first.id) ?? cached(this.homes, first.id, () => homeOf(this.scenario, first));
    const key = right === undefined ? `${who} in ${home} ${as}` : `${who} ${first.id} ${list} ${as}`;
    const grant = cached(this.grants, key, (): Grant => ({
      key,
      holder: who,
      on: new Set(),
      home,
      role: as,
      list,
      rights: new Set(),
      sure: new Map(),
      possible: new Map(),
      classes: NO,
      singles: new Set(),
    }));
    grant.on.add(on);
    if (right !== undefined) grant.rights.add(right);
    return grant;
  }

  /** The same for a holder on a container, who is met again for all that is in it. */
  grantAbove(holder: Holder, container: Id): Grant {
    return (
      this.passedDown.get(holder) ??
      cached(this.passedDown, holder, () => this.grant(holder, this.only(container)))
    );
  }

  /** `users` are those of the holder's members who are allowed, or for a single principal its answer. */
  credit(
    grant: Grant,
    kind: ActionKind,
    objects: readonly Id[],
    users: Verdicts | { one: Id; truth: Truth },
  ): void {
    const truth =
      typeof users === 'object' && 'one' in users ? this.addOne(grant, users) : this.addAll(grant, users);
    cached(truth === YES ? grant.sure : grant.possible, kind, newBatches).add(objects);
  }

  private addOne(grant: Grant, { one, truth }: { one: Id; truth: Truth }): Truth {
    if (truth === YES) grant.singles.add(one);
    return truth;
  }

  private addAll(grant: Grant, users: Verdicts): Truth {
    const { logic } = this;
    const usual = usualOf(users);
    const others = users instanceof Excepted ? [...users.others] : [];
    const isLowered = others.some(([who]) => logic.truthFor(usual, who) === YES);
    const singles = isLowered
      ? idsIn(asBits(logic.crowd(users), logic.cast.principals.length).sure)
      : others.flatMap(([who, truth]) => (truth === YES ? who : []));
    for (const who of singles) grant.singles.add(who);
    if (!isLowered) grant.classes = usualOf(logic.or(grant.classes, usual));
    return singles.length > 0 || (!isLowered && logic.best(usual) === YES) ? YES : MAYBE;
  }
}
