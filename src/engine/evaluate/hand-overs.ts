import type { Entity, EntityType } from '../../model/entity';
import { cached, newMap } from '../../model/maps';
import { coreOf } from '../../rules/actions';
import { Gap, partsOf, type Requirement } from '../../rules/requirement';
import { containing, makesCalls, settledFor } from './dependence';
import type { Posed } from './request';
import type { Stage } from './stage';

const handsOver = containing('as');
const mayHandOver = containing('as', 'can');

export interface PosedHandOver extends Posed {
  /** A fact that is not known may rule it out. */
  readonly isInDoubt?: boolean;
}

interface Trip {
  readonly found: PosedHandOver[];
  readonly isInDoubt: boolean;
  /** Views and apps are reached by many ways, and followed once. */
  readonly followed: Set<string>;
}

/** A requirement on one type, without all that cannot lead to a hand-over. */
type Walk = (subject: Entity, stage: Stage, trip: Trip) => void;

const NOWHERE: Walk = () => {};
const WALKS = new WeakMap<Requirement, Map<EntityType, Walk>>();

const walkOf = (node: Requirement, type: EntityType): Walk =>
  mayHandOver(node)
    ? cached(cached(WALKS, node, newMap<EntityType, Walk>), type, () => pruned(node, type))
    : NOWHERE;

/** For a relative, whose type is known only when it is found. */
function onwards(node: Requirement): (item: Entity | Gap | undefined, stage: Stage, trip: Trip) => void {
  const walks = new Map<EntityType, Walk>();
  const make = (type: EntityType): Walk => walkOf(node, type);
  return (item, stage, trip) => {
    if (item && !(item instanceof Gap)) cached(walks, item.type, make)(item, stage, trip);
  };
}

function pruned(node: Requirement, type: EntityType): Walk {
  switch (node.kind) {
    case 'as':
    case 'some':
      // One share that delivers is enough, so the choice among them stays whole.
      return handsOver(node)
        ? (subject, stage, { found, isInDoubt }) =>
            found.push({ requirement: node, subject, stage, isInDoubt })
        : NOWHERE;
    case 'on': {
      const next = onwards(node.part);
      return (subject, stage, trip) => next(node.focus.of(subject, stage), stage, trip);
    }
    case 'each': {
      const next = onwards(node.part);
      return (subject, stage, trip) => {
        for (const item of node.selection.of(subject, stage)) next(item, stage, trip);
      };
    }
    case 'when': {
      const settled = settledFor(node.test, type);
      if (settled !== undefined) return walkOf(settled ? node.then : node.otherwise, type);
      const [then, otherwise] = [walkOf(node.then, type), walkOf(node.otherwise, type)];
      if (then === NOWHERE && otherwise === NOWHERE) return NOWHERE;
      return (subject, stage, trip) => {
        const outcome = node.test(subject, stage);
        if (!(outcome instanceof Gap)) (outcome ? then : otherwise)(subject, stage, trip);
        else for (const branch of [then, otherwise]) branch(subject, stage, { ...trip, isInDoubt: true });
      };
    }
    case 'disputed':
      return walkOf(node.followed, type);
    case 'using': {
      const part = walkOf(node.part, type);
      if (part === NOWHERE) return NOWHERE;
      return (subject, stage, trip) => part(subject, stage.with(node.change.of(subject, stage)), trip);
    }
    case 'can': {
      const [core, action] = [walkOf(coreOf(node, type), type), node.action(type)];
      if (core === NOWHERE) return NOWHERE;
      return (subject, stage, trip) => {
        const key = (subject.reads || makesCalls(subject)) && `${action} ${subject.id} ${trip.isInDoubt}`;
        if (key && trip.followed.has(key)) return;
        if (key) trip.followed.add(key);
        core(subject, stage, trip);
      };
    }
    default: {
      const parts = partsOf(node)
        .map((part) => walkOf(part, type))
        .filter((part) => part !== NOWHERE);
      if (parts.length < 2) return parts[0] ?? NOWHERE;
      return (subject, stage, trip) => {
        for (const part of parts) part(subject, stage, trip);
      };
    }
  }
}

/** The outermost hand-overs of a requirement. */
export function handOversIn({ requirement, subject, stage }: Posed): PosedHandOver[] {
  const trip: Trip = { found: [], isInDoubt: false, followed: new Set() };
  walkOf(requirement, subject.type)(subject, stage, trip);
  return trip.found;
}
