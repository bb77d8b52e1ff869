import type { Engine } from '../../../engine/engine';
import { STRANGER } from '../../../engine/evaluate/actors';
import { walkEvidence, type Evidence } from '../../../engine/explain/read-evidence';
import { ACCOUNT_USERS, isPrincipalId, type Entity, type Id } from '../../../model/entity';
import { cached, groupBy } from '../../../model/maps';
import { unlessRefused } from '../../../model/refusal';
import type { Ask } from '../../../rules/edits/permit';
import { NO, type Gap } from '../../../rules/requirement';
import type { StoredRight } from '../../findings/entries';
import { needBehind } from './hidden-needs';

/** A right that may go, unless something turns out to need it. */
export interface TrimCandidate extends StoredRight {
  /** The objects for which it is needed. */
  readonly neededFor: Set<Id>;
  /** It stays just as it is. */
  isPinned: boolean;
}

/** Some principals, or someone whom the scenario does not name and who may be in any group. */
export type Askers = readonly Id[] | 'stranger';

interface Keeping {
  /** Nothing that is kept is narrowed. */
  readonly pins?: boolean;
  /** Unknown sources keep nothing. */
  readonly isLogged?: boolean;
}

/**
 * Finds out which rights are needed by asking the rules where they would look. It goes by every route and ignores the
 * verdict, so a recorded access keeps its grants even where the scenario lacks a fact or denies it.
 */
export class Needs {
  /** Grows whenever something more is found to be needed. */
  size = 0;
  readonly #byObject: ReadonlyMap<Id, readonly TrimCandidate[]>;
  /** For each hidden need, the candidates that may serve it and those for whom they are kept. */
  readonly #hidden = new Map<string, { among: readonly TrimCandidate[]; kept: Set<Id> }>();

  constructor(
    private readonly engine: Engine,
    readonly candidates: readonly TrimCandidate[],
  ) {
    this.#byObject = groupBy(candidates, ({ on }) => on.id);
  }

  /** Keeps what these principals draw on for an action, and what the owners behind it do. */
  serve(ask: Ask, askers: Askers, how: Keeping = {}): void {
    const recipients = askers === 'stranger' ? [] : askers.filter((id) => !isPrincipalId(id));
    const people = askers === 'stranger' ? askers : askers.filter(isPrincipalId);
    for (const who of [...recipients, ...(people.length > 0 ? [ACCOUNT_USERS] : [])]) {
      const evidence = unlessRefused(() => this.engine.evidence({ ...ask, who }));
      if (evidence) this.follow(evidence, who === ACCOUNT_USERS ? people : [], how);
    }
  }

  /** The evidence is that of `account users`, in whose place the askers stand. */
  follow(root: Evidence, askers: Askers, { pins = false, isLogged = false }: Keeping): void {
    walkEvidence(root, (evidence) => {
      if ((evidence.kind === 'gap' || evidence.kind === 'fact') && evidence.gap)
        this.#pinBehind(evidence.gap, evidence, askers, isLogged);
      if (evidence.kind !== 'among' || evidence.leaf.negated) return true;
      const { stage, leaf, subject, actor } = evidence;
      for (const { on, key, who, right } of stage.holders(leaf, subject)) {
        const candidate =
          key && this.#byObject.get(on.id)?.find((each) => each.to === who && each.right === right);
        if (!candidate || candidate.isPinned || (!pins && candidate.neededFor.has(subject.id))) continue;
        const isNeeded =
          actor === STRANGER ||
          this.#covers(who, [actor]) ||
          (actor === ACCOUNT_USERS && this.#covers(who, askers));
        if (isNeeded) {
          candidate.neededFor.add(subject.id);
          candidate.isPinned = pins;
          this.size++;
        }
      }
      return true;
    });
  }

  /** Keeps all that these principals hold on an object and above it. */
  pinAbove(entity: Entity, askers?: Askers): void {
    for (const { id } of this.engine.scenario.lineage(entity)) this.pin(askers, this.#byObject.get(id) ?? []);
  }

  /** Keeps all that these principals hold among some candidates. Without principals, all of those. */
  pin(askers: Askers | undefined, among = this.candidates): void {
    for (const candidate of among)
      if (!candidate.isPinned && (!askers || this.#covers(candidate.to, askers))) {
        candidate.isPinned = true;
        this.size++;
      }
  }

  #pinBehind(gap: Gap, { subject, actor }: Evidence, askers: Askers, isLogged: boolean): void {
    // What an unknown identity reads is left to the records, or one such job would keep every grant.
    const need = needBehind(this.engine.scenario, gap, subject, isLogged || actor === STRANGER);
    if (!need) return;
    const { among, kept } = cached(this.#hidden, need.key, () => ({
      among: this.candidates.filter(({ on }) => need.mayBeOn(on)),
      kept: new Set<Id>(),
    }));
    const actors = actor === ACCOUNT_USERS && askers.length > 0 ? askers : [actor];
    if (actors === 'stranger') return this.pin(actors, among);
    const fresh = actors.filter((id) => !kept.has(id));
    for (const id of fresh) kept.add(id);
    if (fresh.length > 0) this.pin(actor === STRANGER ? undefined : fresh, among);
  }

  #covers(holder: Id, askers: Askers): boolean {
    const { membership } = this.engine;
    return askers === 'stranger'
      ? membership.isGroup(holder)
      : askers.some((id) => isPrincipalId(id) && membership.isIn(id, holder) !== NO);
  }
}
