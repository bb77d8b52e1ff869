import { Engine } from '../../engine/engine';
import { bitsOf, everyoneIn, idsIn, lowestIn } from '../../engine/evaluate/crowd';
import { usualOf, type ByClass, type Logic, type Verdicts } from '../../engine/evaluate/verdicts';
import { anchorsOf } from '../../engine/evaluate/anchors';
import { conjuncts, dependence, ON_NOTHING } from '../../engine/evaluate/dependence';
import { tapsOf, type Tap } from '../../engine/evaluate/holdings';
import type { Stage } from '../../engine/evaluate/stage';
import { demandOf, logicFor, placesFor, Sweep, type Demand } from '../../engine/lists/sweep';
import { actionsServed } from '../../engine/lists/uses';
import type { ActionName } from '../../model/action-names';
import type { Entity, Id, EntityType } from '../../model/entity';
import { HIVE_SINGLETONS, isHiveType } from '../../model/hive';
import { cached, newMap } from '../../model/maps';
import { privilegesOfType } from '../../model/privileges';
import { TRANSIENT } from '../../model/question';
import type { Right } from '../../model/rights';
import { isInSchema, SCHEMA_OBJECTS, SECURABLE_TYPES } from '../../model/types';
import type { Action } from '../../rules/action';
import { actionsOf } from '../../rules/actions';
import { active } from '../../rules/identity';
import { gapIfUnset, gapInAny } from '../../rules/relatives';
import { all, NO, YES, type Register, type Requirement } from '../../rules/requirement';
import { borrowsRights } from '../../rules/workloads';
import { isPartlyListed, partlyListed } from '../access/unlisted';
import { hasNoPeople } from '../design/unfilled';
import { workspacesFor } from '../health';
import type { StoredRight } from './entries';

/** A try at using a right. */
export interface RightAttempt {
  readonly action: ActionName;
  readonly subject: Entity;
  /** The entry does not count at all where the object is. */
  readonly isIgnored: boolean;
}

/** A demand with the best that anyone could do in it, by schema or workspace. */
interface Bounded extends Demand {
  readonly ceilings: Map<Id, Verdicts>;
}

/** An action as a caller meets it, and as an owner whose rights a view or share uses does, who needs no workspace. */
interface BoundedUse {
  readonly asCaller: Bounded;
  readonly asOwner: Bounded;
  /** Where it asks no more of the object or its folders than one leaf does: the taps that find entries on the object. */
  readonly sufficient: readonly Tap[];
}

function sufficientTaps(whole: Requirement, type: EntityType): Tap[] {
  const [leaf, another] = conjuncts(whole, type).filter((part) => dependence(part, type) !== ON_NOTHING);
  return leaf?.kind === 'among' && !leaf.negated && !another
    ? tapsOf(leaf, type).filter(({ inherited }) => !inherited)
    : [];
}

function ownRegisters(type: EntityType): Register[] {
  const own = anchorsOf(type).taps.filter(
    ({ register, inherited }) => !inherited && !register.footprint.below,
  );
  return [...new Set(own.map(({ register }) => register))];
}

const passesDown = (type: EntityType): boolean => type === 'catalog' || type === 'schema' || isHiveType(type);

const mayUseItsOwner = (entity: Entity): boolean =>
  !!entity.assets || borrowsRights(entity) || !!gapInAny(entity, ['assets', 'recipients', 'streaming']);

const AS_OWNER = new WeakMap<Requirement, Requirement>();

/** A principal who may be in all three. */
function someoneIn(logic: Logic, a: ByClass, b: ByClass, c: ByClass): Id | undefined {
  const [x, y, z] = [logic.bits(a).maybe, logic.bits(b).maybe, logic.bits(c).maybe];
  for (let at = 0; at < x.length; at++) {
    const word = (x[at] as number) & (y[at] as number) & (z[at] as number);
    if (word !== 0) return logic.cast.members[-lowestIn(at, word)]?.[0];
  }
  return undefined;
}

/** Tells whether anyone could use a stored right. Whatever is not known counts in its favour. */
export class Dormancy {
  private readonly sweep: Sweep;
  private readonly uses = new Map<EntityType, Map<EntityType, Map<Right, readonly BoundedUse[]>>>();
  private readonly registers = new Map<EntityType, readonly Register[]>();
  private readonly owners: ReadonlySet<Id>;
  private readonly unlisted: readonly Entity[];
  private readonly owning: Verdicts;
  /** The groups of a design, each of which stands for someone who will be in it. */
  private readonly unfilled: readonly Id[];

  constructor(private readonly engine: Engine) {
    const { scenario, stages, membership } = engine;
    const lending = scenario.ofType(...SECURABLE_TYPES).filter(mayUseItsOwner);
    this.unlisted = partlyListed(scenario);
    const mayBeAnyone =
      lending.some((each) => gapIfUnset(each, 'owner')) ||
      this.unlisted.some(({ type }) => type === 'metastore');
    this.owners = new Set(
      mayBeAnyone ? idsIn(everyoneIn(scenario)) : lending.flatMap(({ owner }) => owner ?? []),
    );
    this.unfilled = hasNoPeople(scenario) ? scenario.idsOf('group') : [];
    const logic = logicFor(everyoneIn(scenario), [stages]);
    this.sweep = new Sweep(stages, logic, placesFor([scenario], {}));
    // A class with one such owner in it counts as a whole, which errs in the right's favour.
    this.owning = logic.of(logic.cast.classesOf(bitsOf(this.owners, membership.words)));
  }

  /** The most telling attempt to use a right, if every attempt fails for every member of the grantee. */
  failure(right: StoredRight): RightAttempt | undefined {
    const { on, key } = right;
    const home = key === 'acl' ? this.engine.scenario.enclosing(on, 'workspace') : undefined;
    const stage = home && this.engine.stages.root.in(home);
    const isIgnored = stage !== undefined && !this.counts(right, stage);
    if (this.mayServeUnlisted(right)) return undefined;
    let telling: RightAttempt | undefined;
    for (const subject of passesDown(on.type) ? this.subjects(right) : [on]) {
      const uses = this.usesOf(subject, right);
      if (!isIgnored && this.anySucceeds(uses, subject, right, stage)) return undefined;
      telling ??= uses[0] && { action: uses[0].asCaller.name, subject, isIgnored };
    }
    return telling;
  }

  /** An object that is not listed may have the grants that a container's right lacks, for whoever gets into that. */
  private mayServeUnlisted(right: StoredRight): boolean {
    const { on } = right;
    if (!passesDown(on.type) || !isPartlyListed(this.engine.scenario, on.id, this.unlisted)) return false;
    if (isHiveType(on.type)) return on.type === 'hiveCatalog' || on.type === 'hiveSchema';
    const gate = { ...right, right: on.type === 'catalog' ? 'USE CATALOG' : 'USE SCHEMA' } as const;
    return right.right !== gate.right && this.anySucceeds(this.usesOf(on, gate), on, gate);
  }

  private counts({ on, to }: StoredRight, stage: Stage): boolean {
    if (!this.engine.membership.isGroup(to)) return true;
    return cached(this.registers, on.type, ownRegisters).some((register) =>
      stage.listed(register, on).some(({ who }) => who === to),
    );
  }

  /** One member tries every use before all are asked about any. `stage` is that of the workspace that has the entry. */
  private anySucceeds(
    uses: readonly BoundedUse[],
    subject: Entity,
    { key, to }: StoredRight,
    stage?: Stage,
  ): boolean {
    const { sweep } = this;
    const schema = isInSchema(subject.type) ? subject.parent : undefined;
    const open: Demand[] = [];
    for (const { asCaller, sufficient } of uses) {
      // Whoever has the entry meets the leaf, and the rest is the same for the whole workspace.
      const isMet =
        stage && sufficient.some((tap) => stage.list(tap, subject).holders.some(({ who }) => who === to));
      const ceiling = this.ceilingOf(asCaller, subject, isMet ? stage.workspace?.id : schema);
      if (!this.passes(ceiling, to, false)) continue;
      if (isMet || this.worksForOne(asCaller, subject, to, ceiling)) return true;
      open.push(asCaller);
    }
    if (open.some((demand) => this.passes(sweep.best(demand, subject), to, false))) return true;
    return (
      key === 'grants' &&
      uses.some(
        ({ asOwner }) =>
          this.passes(this.ceilingOf(asOwner, subject, schema), to, true) &&
          this.passes(sweep.best(asOwner, subject), to, true),
      )
    );
  }

  private ceilingOf(demand: Bounded, { type }: Entity, container: Id | undefined): Verdicts {
    if (container === undefined) return YES;
    return cached(demand.ceilings, container, () => this.sweep.atBest(demand, type, container));
  }

  /** Whether these verdicts may let the grantee or a member through. With `isOwner`, one whose rights something uses. */
  private passes(verdicts: Verdicts, grantee: Id, isOwner: boolean): boolean {
    const { logic } = this.sweep;
    const { membership } = this.engine;
    const mayPass = (id: Id): boolean =>
      (!isOwner || this.owners.has(id)) && logic.truthFor(verdicts, id) !== NO;
    if (!membership.isGroup(grantee)) return mayPass(grantee);
    if (this.unfilled.some((id) => membership.isIn(id, grantee) === YES && mayPass(id))) return true;
    const members = logic.membersOf(grantee, membership);
    return logic.meet(verdicts, isOwner ? logic.and(members, this.owning) : members);
  }

  /** Most rights work for the first member who gets as far as the object, and one answer costs less than everyone's. */
  private worksForOne(demand: Demand, subject: Entity, grantee: Id, ceiling: Verdicts): boolean {
    const { stages, membership } = this.engine;
    const { logic, places } = this.sweep;
    const doors = this.sweep.doorsOf(demand, subject.type);
    const members = membership.isGroup(grantee) ? logic.membersOf(grantee, membership) : undefined;
    for (const workspace of workspacesFor(this.engine, subject)) {
      const door = doors[places.indexOf(workspace)] ?? NO;
      const who = members === undefined ? grantee : someoneIn(logic, members, door, usualOf(ceiling));
      if (who === undefined || logic.truthFor(door, who) === NO) continue;
      const stage = stages.stage({ workspace }, demand, subject);
      return stages.truth({ requirement: demand.whole, subject, stage }, who) !== NO;
    }
    return false;
  }

  /** The object and, for a privilege that a container passes down, what is or could be inside it. */
  private *subjects(right: StoredRight): Generator<Entity, void> {
    const { scenario } = this.engine;
    const { on } = right;
    yield on;
    for (const inside of isHiveType(on.type) ? [on, ...scenario.descendants(on.id)] : []) {
      if (inside !== on && !HIVE_SINGLETONS.includes(inside.type)) yield inside;
      if (inside.type === 'hiveSchema')
        yield { id: TRANSIENT, type: 'hiveTable', name: '*', parent: inside.id };
    }
    if (on.type !== 'catalog' && on.type !== 'schema') return;
    const takes = (type: EntityType): boolean =>
      right.right.startsWith('CREATE ') || privilegesOfType(type).some((each) => each === right.right);
    const types = SCHEMA_OBJECTS.filter(takes);
    for (const schema of on.type === 'schema' ? [on] : scenario.children(on.id, 'schema')) {
      if (schema !== on) yield schema;
      for (const type of types)
        yield { id: TRANSIENT, type, name: '*', parent: schema.id, streaming: right.right === 'REFRESH' };
      for (const child of types.length > 0 ? scenario.children(schema.id) : [])
        if (takes(child.type)) yield child;
    }
  }

  private usesOf({ type }: Entity, right: StoredRight): readonly BoundedUse[] {
    const byHolding = cached(this.uses, type, newMap<EntityType, Map<Right, readonly BoundedUse[]>>);
    return cached(cached(byHolding, right.on.type, newMap<Right, readonly BoundedUse[]>), right.right, () =>
      actionsServed(type, right).map((name) => {
        const { core, whole } = actionsOf(type).get(name) as Action;
        return {
          asCaller: { ...demandOf(type, name), ceilings: new Map() },
          asOwner: { name, whole: cached(AS_OWNER, core, () => all(active, core)), ceilings: new Map() },
          sufficient: sufficientTaps(whole, type),
        };
      }),
    );
  }
}
