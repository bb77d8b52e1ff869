import type { Engine } from '../../engine/engine';
import { STRANGER } from '../../engine/evaluate/actors';
import { hasBit } from '../../engine/evaluate/crowd';
import { walkEvidence, type Evidence } from '../../engine/explain/read-evidence';
import { isId, isPrincipalId, type Id, type Question } from '../../model/entity';
import { cached, groupBy } from '../../model/maps';
import { unlessRefused } from '../../model/refusal';
import type { Work } from '../../model/work';
import { NO, YES } from '../../rules/requirement';
import { Impact } from '../diff/impact';
import { Seeds } from '../diff/seeds';

/** Beyond this many questions, each that the change reaches counts, so that the limit never passes a change. */
const MOST_READ = 50_000;

type LeafEvidence = Extract<Evidence, { kind: 'among' | 'fact' }>;

function leavesOf(root: Evidence, enters: (evidence: Evidence) => boolean): LeafEvidence[] {
  const leaves: LeafEvidence[] = [];
  walkEvidence(root, (evidence) => {
    if (!enters(evidence)) return false;
    if (evidence.kind === 'among' || evidence.kind === 'fact') leaves.push(evidence);
    return true;
  });
  return leaves;
}

/** Those through whom a leaf may be met. A right that is not listed may be that of any of the actor's groups. */
function bearers(at: LeafEvidence): Id[] {
  if (at.kind === 'fact' || at.leaf.negated) return [];
  const { stage, leaf, subject, actor } = at;
  return stage.holders(leaf, subject).flatMap(({ who, gap }) => {
    if (actor === STRANGER) return gap ? [] : who;
    if (stage.isIn(actor, who) === NO) return [];
    return gap ? [...stage.membership.ancestry(actor).keys()] : who;
  });
}

/** Whether a need that is not certainly met has lost something that spoke for it, or is a new identity's. */
function isWeaker(was: Evidence, is: Evidence): boolean {
  const met = leavesOf(was, ({ truth }) => truth !== NO);
  const [earlier, actors] = [
    groupBy(met, ({ subject }) => subject.id),
    new Set(met.map(({ actor }) => actor)),
  ];
  return leavesOf(is, ({ truth }) => truth !== YES).some((now) => {
    const alike = earlier.get(now.subject.id)?.filter(({ leaf }) => leaf === now.leaf) ?? [];
    const then = alike.find(({ actor }) => actor === now.actor);
    if (!then) return alike.length > 0 && !actors.has(now.actor);
    const left = bearers(now);
    return now.truth < then.truth || bearers(then).some((who) => !left.includes(who));
  });
}

/** For a question whose answer is unknown before and after a change: whether that takes something that it may rest on. */
export type ErosionTest = (question: Question) => boolean;

export function* erosionBetween(before: Engine, after: Engine): Work<ErosionTest> {
  const seeds = yield* Seeds.between(before, after);
  const isOfRights = [...seeds.edited.values()].flat().every((key) => key === 'grants' || key === 'acl');
  if (isOfRights && seeds.lostHolders.size === 0) return () => false;
  const impact = new Impact(before, after, seeds);
  const known = new Map<string, boolean>();
  return (question) => {
    const { who, action, object, workspace } = question;
    // No impact follows a right that is not listed, which may be that of a group that someone leaves.
    const isFollowed = isId(object) && isPrincipalId(who) && !hasBit(seeds.regrouping.moved, who);
    if (isFollowed && !impact.reaches(who, object)) return false;
    return cached(
      known,
      `${who} ${action} ${workspace} ${object}`,
      () =>
        known.size >= MOST_READ ||
        !!unlessRefused(() => isWeaker(before.evidence(question), after.evidence(question))),
    );
  };
}
