import { and, bothBits, idsIn, spelledOut, type Crowd } from '../../engine/crowd';
import type { Engine } from '../../engine/engine';
import { readEvidence, walkEvidence } from '../../engine/read-evidence';
import { readSets } from '../../engine/read-sets';
import { verdictOf } from '../../engine/read-verdict';
import type { Stage } from '../../engine/stage';
import { stepsOf } from '../../engine/steps';
import { ACCOUNT_USERS, type Entity, type EntityType, type Id } from '../../model/entity';
import { SCHEMA_OBJECTS } from '../../model/fields';
import { IS_OWNER } from '../../model/levels';
import { cached } from '../../model/maps';
import { privilegesOfType } from '../../model/privileges';
import { TRANSIENT } from '../../model/question';
import { FOLDERS, isGroup } from '../../model/types';
import type { Action } from '../../rules/action';
import { actionsOf, listableActions } from '../../rules/actions';
import { active } from '../../rules/identity';
import { all, NO, type Among, type Requirement } from '../../rules/requirement';
import { findFixes } from '../fixes/find-fixes';
import { faultsOf } from '../fixes/repair';
import { workingAction } from '../health';
import type { Search } from '../search/plans';
import { revoking, rightText, storedRights, type Right } from './entries';
import type { Cure, Finder, Finding, Wording } from './finding';

/** An action that a right helps with, and the leaves that it meets there. */
interface Use {
  readonly name: string;
  readonly action: Action;
  readonly leaves: readonly Among[];
  /** What is asked of an owner whose rights a view or share uses: no way into a workspace. */
  readonly asOwner: Requirement;
}

interface Attempt extends Use {
  readonly subject: Entity;
  readonly stage: Stage;
}

/** Nearly any right also lets its holder see the object. That is its effect only if it is made for nothing else. */
const LOOKING = ['discover', 'describe'];
const FOR_LOOKING = /^(?:USE (?:CATALOG|SCHEMA)|BROWSE|READ METADATA|ALL PRIVILEGES)$/;

class Dormancy {
  private readonly uses = new Map<string, readonly Use[]>();
  private readonly places: readonly (Id | undefined)[];
  private lenders?: Crowd;

  constructor(private readonly engine: Engine) {
    const workspaces = engine.scenario.idsOf('workspace');
    this.places = workspaces.length > 0 ? workspaces : [undefined];
  }

  /** The best try at using a right, if every try fails for every member of the grantee. */
  failure(right: Right): Attempt | undefined {
    let first: Attempt | undefined;
    for (const attempt of this.attempts(right)) {
      if (this.succeeds(attempt, right)) return undefined;
      const isHome = ({ stage }: Attempt): boolean =>
        stage.metastore?.id === this.engine.scenario.enclosing(right.on, 'metastore')?.id;
      if (!first || (right.key === 'grants' && !isHome(first) && isHome(attempt))) first = attempt;
    }
    return first;
  }

  private succeeds({ action, asOwner, leaves, subject, stage }: Attempt, { key, to, right }: Right): boolean {
    const { membership } = this.engine;
    const counts = (leaf: Among): boolean =>
      leaf.own(subject, stage).some((each) => each.who === to && each.right === right);
    if (key === 'acl' && !leaves.some(counts)) return false;
    if (verdictOf(action.whole)(subject, stage, to) !== NO) return true;
    const members = membership.crowdOf(to);
    const anyIn = (crowd: Crowd): boolean =>
      crowd !== NO && spelledOut(and(crowd, members), membership.words).maybe.some((word) => word !== 0);
    if (isGroup(stage.scenario.get(to)) && anyIn(readSets(action.whole, subject, stage))) return true;
    return (
      key === 'grants' && anyIn(this.owners()) && anyIn(and(this.owners(), readSets(asOwner, subject, stage)))
    );
  }

  private owners(): Crowd {
    const { scenario, membership } = this.engine;
    return (this.lenders ??= membership.union(
      scenario
        .ofType(...SCHEMA_OBJECTS, 'share', 'cleanRoom')
        .flatMap((on) =>
          on.owner !== undefined && (on.assets || workingAction(on)) ? { who: on.owner, on } : [],
        ),
    ));
  }

  private *attempts({ on, key, right }: Right): Generator<Attempt, void> {
    const { stages } = this.engine;
    const places = key === 'acl' ? [undefined] : this.places;
    for (const subject of this.subjects(on, key, right))
      for (const use of this.usesOf(subject, key, right))
        for (const workspace of places)
          yield { ...use, subject, stage: stages.stage({ workspace }, use.action, subject) };
  }

  /** The object, or for a privilege that a container only passes down, what is or could be inside it. */
  private *subjects(on: Entity, key: Right['key'], right: string): Generator<Entity, void> {
    const { scenario } = this.engine;
    if ((on.type !== 'catalog' && on.type !== 'schema') || this.usesOf(on, key, right).length > 0) yield on;
    if ((on.type !== 'catalog' && on.type !== 'schema') || right === 'USE CATALOG') return;
    const takes = (type: EntityType): boolean => privilegesOfType(type).some((each) => each === right);
    const types = SCHEMA_OBJECTS.filter(takes);
    for (const schema of on.type === 'schema' ? [on] : scenario.children(on.id, 'schema')) {
      if (schema !== on) yield schema;
      for (const type of types)
        yield { id: TRANSIENT, type, name: '*', parent: schema.id, streaming: right === 'REFRESH' };
      // An object's own grants may supply what else is needed.
      for (const child of types.length > 0 ? scenario.children(schema.id) : [])
        if ((child.grants ?? child.owner) && takes(child.type)) yield child;
    }
  }

  /** Found by asking the rules which of their leaves a stored right would meet. */
  private usesOf(subject: Entity, key: Right['key'], right: string): readonly Use[] {
    const { scenario, stages } = this.engine;
    return cached(this.uses, `${subject.type} ${right} ${subject.streaming}`, () => {
      const { type, parent, streaming } = subject;
      const sample: Entity = {
        id: TRANSIENT,
        type,
        name: '*',
        parent,
        streaming,
        [key]: [{ to: ACCOUNT_USERS, rights: [right] }],
      };
      const uses = listableActions(type).flatMap((name): Use[] => {
        const action = actionsOf(type).get(name) as Action;
        const stage = stages.stage(
          { workspace: key === 'acl' ? undefined : scenario.idsOf('workspace')[0] },
          action,
          sample,
        );
        const leaves: Among[] = [];
        walkEvidence(
          readEvidence(
            action.core,
            sample,
            stage.with({ flipped: 'ws.open.unassigned-groups' }),
            ACCOUNT_USERS,
          ).evidence,
          (each) => {
            if (
              each.kind === 'among' &&
              each.subject === sample &&
              each.leaf
                .own(sample, each.stage)
                .some((holder) => holder.on === sample && holder.right === right)
            )
              leaves.push(each.leaf);
            return true;
          },
        );
        return leaves.length > 0 ? [{ name, action, leaves, asOwner: all(active, action.core) }] : [];
      });
      const doing = uses.filter(({ name }) => !LOOKING.includes(name));
      return FOR_LOOKING.test(right) || doing.length === 0 ? uses : doing;
    });
  }
}

function wording(engine: Engine, right: Right, { name, action, subject, stage }: Attempt): Wording {
  const { scenario, membership } = engine;
  const grantee = scenario.get(right.to);
  const members = idsIn(
    bothBits(membership.people, spelledOut(membership.crowdOf(right.to), membership.words).sure),
  );
  // The member who comes closest tells most.
  const failures = (who: Id): string[] =>
    stepsOf(readEvidence(action.whole, subject, stage, who).evidence).flatMap(({ step }) =>
      step.kind === 'requirement' && step.result === 'deny'
        ? [...step.nearMisses.slice(0, right.key === 'acl' ? 1 : 0), step.found].slice(0, 1)
        : [],
    );
  const [closest] = (members.length > 0 ? members.slice(0, 20) : [right.to])
    .map((who) => ({ who, found: failures(who) }))
    .sort((a, b) => a.found.length - b.found.length);
  const who = closest?.who ?? right.to;
  const cause =
    closest?.found[0] ??
    `the entry does not count in this workspace, to which ${grantee.name} is not assigned`;
  const reason =
    members.length === 0
      ? `${grantee.name} has no members.`
      : `${isGroup(grantee) ? 'No member' : 'Nobody'} can use it: ${cause}.`;
  const real = subject.id === TRANSIENT ? scenario.children(subject.parent, subject.type)[0] : subject;
  return {
    title: rightText(scenario, right),
    reason,
    question: real && { who, action: name, object: real.id, workspace: stage.workspace?.id },
  };
}

function* cures(engine: Engine, right: Right, { question }: Wording): Search<Cure[]> {
  const { scenario } = engine;
  const fixes =
    question && scenario.get(right.to).active !== false
      ? (yield* findFixes(engine, { ...question, who: right.to })).fixes
      : [];
  const waking = fixes.find(({ approach, sweeping }) => approach === 'direct' && !sweeping);
  return [revoking(engine, right), ...(waking ? [{ title: 'Make it work', edits: waking.edits }] : [])];
}

/** Rights that no member of the grantee can use for anything, from any workspace. */
export const dormantGrants: Finder = function* (engine) {
  const { scenario } = engine;
  const dormancy = new Dormancy(engine);
  for (const rights of storedRights(scenario)) {
    for (const right of rights) {
      const { on, to } = right;
      const attempt = right.right === IS_OWNER ? undefined : dormancy.failure(right);
      // A dashboard may be shared, through its folder too, with people outside the workspace.
      const reachesOutsiders = (): boolean =>
        FOLDERS.includes(on.type) && scenario.descendants(on.id).some(({ type }) => type === 'dashboard');
      // What is broken for everyone is a finding of its own.
      const isBroken = (): boolean => faultsOf(engine, on).length > 0;
      if (!attempt || reachesOutsiders() || isBroken()) {
        yield;
        continue;
      }
      const describe = (): Wording => wording(engine, right, attempt);
      yield {
        kind: 'dormant',
        entity: on,
        principal: to,
        detail: right.right,
        describe,
        cures: () => cures(engine, right, describe()),
      } satisfies Finding;
    }
  }
};
