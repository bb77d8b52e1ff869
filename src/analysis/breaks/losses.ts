import type { Engine } from '../../engine/engine';
import { asBits, hasBit, type Bits } from '../../engine/evaluate/crowd';
import { bitsOfList } from '../../engine/evaluate/id-lists';
import { gapsIn } from '../../engine/explain/leaf-step';
import type { Evidence } from '../../engine/explain/read-evidence';
import { stepsOf } from '../../engine/explain/steps';
import type { ActionKind } from '../../model/action-names';
import {
  isId,
  isPrincipalId,
  isUnknown,
  rightsHeld,
  type Entity,
  type Id,
  type Question,
} from '../../model/entity';
import { addTo, cached } from '../../model/maps';
import { firstOf } from '../../model/page';
import { unlessRefused } from '../../model/refusal';
import type { Right } from '../../model/rights';
import type { Scenario } from '../../model/scenario';
import { actionKind, listableActions } from '../../rules/actions';
import { changedFacts } from '../../rules/footprint';
import { YES } from '../../rules/requirement';
import { declaresData } from '../../rules/workspace/runs';
import { HOLDER_FACTS } from '../access/flows';
import type { Cell, DiffLine } from '../diff/diff';
import { onOthersRights } from '../health';
import type { Revoke } from './idle-revokes';
import { canAsk, questionIn } from './workings';

/** A line with more cells than this is taken to be a group's own, so that the limit never passes a change. */
const MOST_TRIED = 200;

function codeOf(scenario: Scenario, { id, notebooks = [] }: Entity): Entity[] {
  const code = notebooks.map((each) => scenario.get(each));
  for (const { run } of scenario.children(id, 'task')) if (run !== undefined) code.push(scenario.get(run));
  return code;
}

/** With no code listed, or with code that does not say what it reads, it is not checked for data at all. */
export function needsMore(scenario: Scenario, entity: Entity, code = codeOf(scenario, entity)): boolean {
  if (entity.type === 'app') return !declaresData(entity) && !entity.calls;
  if (entity.type !== 'job' && entity.type !== 'pipeline') return false;
  return code.length === 0 ? !declaresData(entity) : !code.every(declaresData);
}

/** Missing facts that leave open whether a need is met, and hide no further need. */
const HIDE_NO_NEED: readonly string[] = [...HOLDER_FACTS, 'bindings', 'policies', 'tags'];

const hidesNeed = (key: string): boolean => !HIDE_NO_NEED.includes(key);

/** A path may lie under a location whose own is not known. */
const isVague = ({ unknown, reads, writes }: Entity): boolean =>
  !!unknown?.some(hidesNeed) || reads?.every(isId) === false || writes?.every(isId) === false;

/** Whether it may need more than the scenario says. */
export function mayHideNeeds(scenario: Scenario, entity: Entity): boolean {
  const code = codeOf(scenario, entity);
  return (
    isVague(entity) ||
    needsMore(scenario, entity, code) ||
    code.some(isVague) ||
    scenario.children(entity.id, 'task').some(isVague)
  );
}

const OF_PRINCIPALS: readonly string[] = [
  'grants',
  'acl',
  'members',
  'comment',
  'origins',
  'managedBy',
  'imports',
];

/** A change, as far as it names those from whom it takes something. */
interface Takings {
  /** By holder, the objects on which a grant or level goes. */
  readonly revoked: ReadonlyMap<Id, readonly Id[]>;
  /** Those, and whoever joins or leaves a group. */
  readonly targets: readonly Id[];
  /** It also changes something that can reach anyone, such as a binding. */
  readonly isWider: boolean;
}

function takingsBetween(before: Scenario, after: Scenario, idle: readonly Revoke[]): Takings {
  const isIdle = (id: Id, to: Id, right: Right): boolean =>
    idle.some((each) => each.on.id === id && each.to === to && each.right === right);
  const [revoked, moved] = [new Map<Id, Id[]>(), new Set<Id>()];
  let isWider = false;
  for (const id of after.changedSince(before)) {
    const [was, is] = [before.find(id), after.find(id)];
    if (!was || !is) {
      isWider ||= !is || is.type === 'policy';
      continue;
    }
    isWider ||= changedFacts(was, is).some((key) => !OF_PRINCIPALS.includes(key));
    for (const key of ['grants', 'acl'] as const)
      for (const { to, rights } of was[key] === is[key] ? [] : (was[key] ?? []))
        if (rights.some((right) => !rightsHeld(is[key], to).includes(right) && !isIdle(id, to, right)))
          addTo(revoked, to, id);
    if (was.members === is.members) continue;
    const [had, has] = [new Set(was.members), new Set(is.members)];
    for (const member of [...had, ...has]) if (had.has(member) !== has.has(member)) moved.add(member);
  }
  return { revoked, targets: [...revoked.keys(), ...moved], isWider };
}

const isOfUse = (kind?: ActionKind): boolean => kind !== 'see' && kind !== 'manage';

/** The access that a change takes from identities, and whether what runs as them could miss it. */
export class Losses {
  private readonly lines: readonly DiffLine[];
  private readonly byGroup = new Map<Id, DiffLine[]>();
  private readonly takings: Takings;
  /** Those from whom something is taken by name, with their certain members. */
  private readonly targeted: Bits;

  constructor(
    private readonly before: Engine,
    private readonly after: Engine,
    lines: readonly DiffLine[],
    /** These take nothing. */
    idle: readonly Revoke[] = [],
  ) {
    this.lines = lines.filter(
      ({ widens, kinds, principals }) => !widens && principals.every(isPrincipalId) && kinds.some(isOfUse),
    );
    const words = Math.max(before.membership.words, after.membership.words);
    this.takings = takingsBetween(before.scenario, after.scenario, idle);
    const targets = this.takings.targets.flatMap((who) => {
      const on = before.scenario.find(who);
      return on && isPrincipalId(who) ? { who, on } : [];
    });
    this.targeted = asBits(before.membership.union(targets), words).sure;
  }

  get isEmpty(): boolean {
    return this.lines.length + this.takings.targets.length === 0;
  }

  /** An answer that is unknown in both versions makes no line, so whatever the change takes by name counts too. */
  has(who: Id): boolean {
    return this.isTarget(who) || this.linesOf(who).length > 0;
  }

  /** Whether something that runs as `who` loses what it is known to need, or what it may need where it runs. */
  mayHit(entity: Entity, who: Id, question: Question): 'known need' | 'untold need' | undefined {
    const { before, after } = this;
    const { scenario } = after;
    const loses = this.losesItself(who, question.workspace, scenario.enclosing(entity, 'workspace')?.id);
    const isUntold = (each: Entity): boolean => isUnknown(each, 'reads') || isUnknown(each, 'tasks');
    if (loses && (needsMore(scenario, entity) || [entity, ...codeOf(scenario, entity)].some(isUntold)))
      return 'untold need';

    const work = onOthersRights(question);
    if (work.truth(after) === YES) return undefined;
    const now = work.evidence(after);
    if (loses && gapsIn(now).some(({ key }) => hidesNeed(key))) return 'untold need';
    if (!canAsk(before, question)) return loses ? 'untold need' : undefined;
    const met = (evidence: Evidence): string[] =>
      stepsOf(evidence).flatMap(({ step }) => (step.result === 'allow' ? step.required : []));
    const stillMet = new Set(met(now));
    return met(work.evidence(before)).some((need) => !stillMet.has(need)) ? 'known need' : undefined;
  }

  /** To be perhaps in a group that loses is no loss of one's own. With a `home`, other workspaces do not count. */
  private losesItself(who: Id, workspace?: Id, home?: Id): boolean {
    const { after, takings } = this;
    const lines = this.linesOf(who).filter(
      ({ workspaces }) =>
        home === undefined || workspaces.length === 0 || workspaces.some(({ id }) => id === home),
    );
    if (lines.some(({ kind }) => kind === 'lost')) return true;
    if (lines.length > 0 && (takings.isWider || this.isTarget(who))) return true;
    const isOpen = (object: Id): boolean => {
      const { type } = after.scenario.get(object);
      return listableActions(type).some(
        (action) =>
          isOfUse(actionKind(type, action)) &&
          unlessRefused(() => after.verdict({ who, action, object, workspace })) === 'unknown',
      );
    };
    return [...takings.revoked].some(([holder, objects]) => this.wasIn(who, holder) && objects.some(isOpen));
  }

  private isTarget(who: Id): boolean {
    return hasBit(this.targeted, who);
  }

  private wasIn(who: Id, other: Id): boolean {
    const { scenario, membership } = this.before;
    return !!scenario.find(who) && !!scenario.find(other) && membership.isIn(who, other) === YES;
  }

  /** A line lists a group's members and not the group, so a few of its questions are put to the group itself. */
  private linesOf(who: Id): readonly DiffLine[] {
    const { before, after } = this;
    const own = this.lines.filter(({ principals }) => hasBit(bitsOfList(principals), who));
    if (own.length > 0 || !after.membership.isGroup(who)) return own;
    const isLost = (cell: Cell): boolean => {
      const question = { ...questionIn(cell), who } as Question;
      const [was, is] = [before, after].map((engine) => canAsk(engine, question) && engine.verdict(question));
      return was !== is;
    };
    const changes = (line: DiffLine): boolean => {
      const member = line.principals.find((each) => this.wasIn(each, who));
      const cells = firstOf(line.cells(member === undefined ? undefined : [member]), MOST_TRIED + 1);
      return cells.slice(0, MOST_TRIED).some(isLost) || (member !== undefined && cells.length > MOST_TRIED);
    };
    return cached(this.byGroup, who, () => this.lines.filter(changes));
  }
}
