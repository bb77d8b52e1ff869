import { Engine } from '../../engine/engine';
import { intersect, asBits } from '../../engine/evaluate/crowd';
import { Editor } from '../../model/editor';
import type { Edit } from '../../model/edits';
import { isUnknown, rightsHeld, type Entity, type Id } from '../../model/entity';
import { factsBetween } from '../../model/facts';
import { cached } from '../../model/maps';
import { grantableOn } from '../../model/privileges';
import { unlessRefused } from '../../model/refusal';
import type { Right } from '../../model/rights';
import type { Work } from '../../model/work';
import { MAYBE, NO, YES } from '../../rules/requirement';
import { leastGrants } from '../map/least-grants';
import {
  kindsUpTo,
  LEVEL_KINDS,
  levelOf,
  rankOf,
  READING,
  USAGE,
  type RoleLevel,
  type LevelKind,
} from './levels';
import { Standing } from './standing';

/** A grant or ownership that is of no use without the usage privileges above it. */
interface Stake {
  readonly who: Id;
  readonly on: Entity;
}

const ALL: Right = 'ALL PRIVILEGES';

const isContainer = ({ type }: Entity): boolean => type === 'catalog' || type === 'schema';

/** Changes one principal's grants in one catalog. */
class Setter {
  readonly editor: Editor;
  private readonly catalog: Entity;
  private readonly objects: readonly Id[];
  private readonly overlapping = new Map<Id, boolean>();
  private current?: { readonly edits: number; readonly standing: Standing };

  constructor(
    private readonly before: Engine,
    private readonly who: Id,
    private readonly target: Entity,
  ) {
    const { scenario } = before;
    this.editor = new Editor(scenario);
    this.catalog = scenario.enclosing(target, 'catalog') as Entity;
    this.objects = [this.catalog, ...scenario.descendants(this.catalog.id)].map(({ id }) => id);
  }

  private get now(): Standing {
    const { edits, scenario } = this.editor;
    if (this.current?.edits !== edits.length)
      this.current = { edits: edits.length, standing: new Standing(new Engine(scenario.fork())) };
    return this.current.standing;
  }

  private rightsOn(id: Id, who = this.who): readonly Right[] {
    return rightsHeld(this.editor.scenario.get(id).grants, who);
  }

  private take(id: Id, right: Right): void {
    this.editor.take(id, 'grants', this.who, right);
  }

  private give(id: Id, right: Right): void {
    this.editor.give(id, 'grants', this.who, right);
  }

  /** A schema's cell covers the objects in it. A catalog's does not cover its schemas, which have cells. */
  takeAbove(level: RoleLevel): void {
    const { scenario } = this.before;
    const { target } = this;
    const isAbove = (right: Right): boolean => rankOf(levelOf(right)) > rankOf(level);
    for (const on of [target, ...(target.type === 'schema' ? scenario.children(target.id) : [])])
      for (const right of this.rightsOn(on.id).filter(isAbove)) {
        this.take(on.id, right);
        if (right !== ALL) continue;
        for (const part of grantableOn(scenario, on))
          if (!isAbove(part) && [...USAGE, ...READING, 'BROWSE'].includes(part)) this.give(on.id, part);
      }
  }

  raise(kind: LevelKind): void {
    for (const edit of leastGrants(this.now.engine, this.who, this.target.id, kind)) this.editor.apply(edit);
  }

  /** Whether someone may have a member in common with the principal. */
  private overlaps(who: Id): boolean {
    const { membership } = this.before;
    const membersOf = (id: Id): Int32Array => asBits(membership.crowdOf(id), membership.words).maybe;
    return cached(
      this.overlapping,
      who,
      () =>
        membership.isIn(who, this.who) !== NO ||
        membership.isIn(this.who, who) !== NO ||
        (membership.isGroup(this.who) &&
          membership.isGroup(who) &&
          intersect(membersOf(this.who), membersOf(who))),
    );
  }

  /** Those of anyone who overlaps. */
  private stakes(): Stake[] {
    return this.objects.flatMap((id) => {
      const on = this.editor.scenario.get(id);
      const granted = (on.grants ?? []).filter(({ rights }) =>
        rights.some((each) => levelOf(each) !== 'none'),
      );
      const holders = new Set([
        ...granted.map(({ to }) => to),
        ...(on.owner === undefined ? [] : [on.owner]),
      ]);
      return [...holders].filter((who) => this.overlaps(who)).map((who) => ({ who, on }));
    });
  }

  /** Whether a stake would be left without a usage privilege that the principal holds on a container. */
  private leansOn({ who, on }: Stake, container: Entity, usage: Right): boolean {
    const { scenario } = this.editor;
    const isAbove = on.type === 'catalog' && container.type === 'schema';
    if (isAbove ? who === this.who : !scenario.isWithin(on.id, container.id)) return false;
    if (on.type === 'catalog' && this.rightsOn(on.id, who).every((each) => levelOf(each) === 'none'))
      return false;
    const schema = scenario.enclosing(isAbove ? container : on, 'schema');
    const used = usage === 'USE SCHEMA' && schema ? schema : this.catalog;
    if (used.owner === who && (used === schema || usage === 'USE CATALOG')) return false;
    return ![used.id, this.catalog.id].some(
      (id) =>
        !(who === this.who && id === container.id) &&
        this.rightsOn(id, who).some((each) => each === usage || each === ALL),
    );
  }

  /** The objects on which someone may need this usage privilege, for a grant, ownership or policy that `stakes` does not show. */
  private mayLeanOn(container: Entity, usage: Right): Entity[] {
    const { scenario } = this.before;
    const hasOwnUsage = ({ type }: Entity): boolean =>
      type === 'catalog' || (type === 'schema' && usage === 'USE SCHEMA');
    const mayGrant = (policy: Entity): boolean =>
      policy.kind === 'grant'
        ? isUnknown(policy, 'to') || !!policy.to?.some((who) => this.overlaps(who))
        : isUnknown(policy, 'kind');
    const hidesStake = (on: Entity): boolean =>
      isUnknown(on, 'grants') ||
      (isUnknown(on, 'owner') && !hasOwnUsage(on)) ||
      (on.type === 'catalog' && isUnknown(scenario.get(on.parent), 'objects')) ||
      (isContainer(on) && (isUnknown(on, 'policies') || scenario.children(on.id, 'policy').some(mayGrant)));
    return this.objects
      .filter((id) => id === this.catalog.id || scenario.isWithin(id, container.id))
      .map((id) => scenario.get(id))
      .filter(hidesStake);
  }

  /** Usage stays where some other grant may need it, unless it is all that keeps the cell readable. */
  *takeIdleUsage(): Work<void> {
    const { who, target, catalog } = this;
    const stakes = this.stakes();
    yield;
    const reads = (): boolean => this.now.truth(who, target.id, 'read') === YES;
    const held: [Entity, Right][] = [
      [target, 'USE SCHEMA'],
      [catalog, 'USE CATALOG'],
    ];
    for (const [on, usage] of held) {
      if (!this.rightsOn(on.id).includes(usage)) continue;
      if (on.id !== target.id && this.editor.edits.length === 0) continue;
      const leaning = [
        ...stakes.filter((stake) => this.leansOn(stake, on, usage)).map((stake) => stake.on),
        ...this.mayLeanOn(on, usage),
      ];
      yield;
      const didRead = reads();
      this.take(on.id, usage);
      if (usage === 'USE SCHEMA' && didRead && !reads() && on.type === 'schema') continue;
      const schemas = [...new Set(leaning.map((each) => this.before.scenario.enclosing(each, 'schema')))];
      const canNarrow = usage === 'USE SCHEMA' && schemas.every(Boolean);
      if (canNarrow) for (const schema of schemas) this.give((schema as Entity).id, usage);
      else if (leaning.length > 0) this.give(on.id, usage);
    }
  }

  /** Other cells that have a grant of their own get back the lesser privileges that they had from this one. */
  *keepOthers(): Work<void> {
    const { scenario, membership } = this.before;
    const was = new Standing(this.before);
    const taken = this.editor.edits.flatMap((edit) => (edit.op === 'take' ? edit : []));
    const isHandedDown = (edit: Edit): boolean =>
      edit.op === 'give' &&
      taken.some(({ id, right }) => [edit.right, ALL].includes(right) && scenario.isWithin(edit.id, id));
    for (const { who, on } of this.stakes()) {
      if (membership.isIn(who, this.who) !== YES) continue;
      const inside = on.type === 'catalog' ? scenario.children(on.id, 'schema') : [];
      for (const { id } of [on, ...inside]) {
        const isSet =
          this.target.type === 'schema' ? scenario.isWithin(id, this.target.id) : on.type === 'catalog';
        if (who === this.who && (isSet || id === this.catalog.id)) continue;
        for (const kind of LEVEL_KINDS) {
          yield;
          // A grant that is listed may be in use, even where some other fact leaves the answer unknown.
          const isListed = this.rightsOn(on.id, who).some((right) => levelOf(right) === kind);
          if (was.truth(who, id, kind) < (isListed ? MAYBE : YES) || this.now.truth(who, id, kind) === YES)
            continue;
          const edits = unlessRefused(() => leastGrants(this.now.engine, who, id, kind)) ?? [];
          if (edits.every((edit) => 'right' in edit && rankOf(levelOf(edit.right)) < rankOf(kind)))
            for (const edit of edits.filter(isHandedDown)) this.editor.apply(edit);
        }
      }
    }
  }
}

/**
 * The edits that set a principal's cell for a catalog or schema. They give the least that the level needs, and take the
 * principal's own grants that go beyond it. What comes by another route stays. It is refused if no grant gives the level.
 */
export function* setLevel(engine: Engine, who: Id, target: Id, level: RoleLevel): Work<Edit[]> {
  const { scenario } = engine;
  const container = scenario.get(target);
  const setter = new Setter(engine, who, container);
  setter.takeAbove(level);
  // Nobody writes to a mounted share or a foreign catalog, and it can still be managed.
  for (const kind of kindsUpTo(level))
    if (kind === level) setter.raise(kind);
    else unlessRefused(() => setter.raise(kind));
  if (level === 'none') yield* setter.takeIdleUsage();
  if (setter.editor.edits.some(({ op }) => op === 'take')) yield* setter.keepOthers();
  return factsBetween(scenario, setter.editor.scenario);
}
