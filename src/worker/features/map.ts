import { breaksOf } from '../../analysis/breaks/breaks';
import { describeEdits } from '../../analysis/edits/sentences';
import { EstateMap } from '../../analysis/map/estate-map';
import { behindLine, type Behind, type LineAnswer, type LineChoice } from '../../analysis/map/evidence';
import { isGrantable, leastGrants, obstacleAfter } from '../../analysis/map/least-grants';
import type { MapView, Picture } from '../../analysis/map/picture';
import type { Breaks } from '../../analysis/offboarding/report';
import { Engine } from '../../engine/engine';
import { named } from '../../engine/explain/naming';
import type { ActionKind } from '../../model/action-names';
import { replay } from '../../model/edits';
import type { Id } from '../../model/entity';
import { described } from '../../model/names';
import { pageOf } from '../../model/page';
import { orRefusal, Refusal } from '../../model/refusal';
import type { Scenario } from '../../model/scenario';
import type { Work } from '../../model/work';
import type { ChangeResult, Session } from '../session';
import { decisionsIn, type BothDecisions } from '../what-if/decisions';

const KEPT = new WeakMap<object, { revision: number; map: EstateMap }>();

function mapOf(session: Session): EstateMap {
  const { numbering, revision, engine, baseEngine } = session;
  const kept = KEPT.get(numbering);
  if (kept?.revision === revision) return kept.map;
  const map = new EstateMap(engine, baseEngine === engine ? undefined : baseEngine, kept?.map.reach.parcels);
  KEPT.set(numbering, { revision, map });
  return map;
}

export function* picture(session: Session, view: MapView, maySketch: boolean): Work<Picture> {
  return yield* mapOf(session).picture(view, maySketch);
}

export function* behind(session: Session, view: MapView, line: LineChoice): Work<Behind> {
  return yield* behindLine(mapOf(session), view, line);
}

/** The question may name a stand-in, which the Ask view does not know. */
export function* decisions(session: Session, { question, guardrail }: LineAnswer): Work<BothDecisions> {
  const map = mapOf(session);
  const judged = guardrail && (yield* map.judgements()).find((each) => each.guardrail.id === guardrail);
  return judged
    ? decisionsIn(undefined, judged.engine, question, session.scenario)
    : decisionsIn(map.before, map.after, question, session.scenario);
}

export interface GrantOffer {
  kind: ActionKind;
  word: string;
  title: string;
  /** None where they have it already. */
  changes: string[];
  /** Why no grant gives it. */
  refusal?: string;
  /** What would still stop them. */
  obstacle?: string;
}

const OFFERED: readonly ActionKind[] = ['see', 'run', 'read', 'write', 'create', 'manage'];

function wording(
  scenario: Scenario,
  who: Id,
  target: Id,
  kind: ActionKind,
): Pick<GrantOffer, 'word' | 'title'> {
  const object = scenario.get(target);
  const word = kind === 'see' && object.type === 'workspace' ? 'enter' : kind;
  const verb = kind === 'create' ? 'create in' : word;
  return { word, title: `Let ${scenario.get(who).name} ${verb} ${described(scenario, object)}` };
}

export function grantOffers({ engine, scenario }: Session, who: Id, target: Id): GrantOffer[] {
  return OFFERED.filter((kind) => isGrantable(engine, target, kind)).map((kind) => {
    const offer = { kind, ...wording(scenario, who, target, kind) };
    const edits = orRefusal(() => leastGrants(engine, who, target, kind));
    return edits instanceof Refusal
      ? { ...offer, changes: [], refusal: edits.message }
      : {
          ...offer,
          changes: describeEdits(scenario, edits),
          obstacle: obstacleAfter(engine, edits, who, target, kind),
        };
  });
}

const MOST_BREAKS_TOLD = 5;

/** The guardrails, checks and jobs that a grant would break. */
export function* grantBreaks(
  { engine, scenario }: Session,
  who: Id,
  target: Id,
  kind: ActionKind,
): Work<Breaks> {
  const edits = leastGrants(engine, who, target, kind);
  const after = new Engine(replay(scenario, edits));
  return pageOf(yield* breaksOf(engine, after, edits), MOST_BREAKS_TOLD, (each) => ({
    entity: named(scenario, each.entity),
    text: each.text(),
  }));
}

export function grant(
  session: Session,
  who: Id,
  target: Id,
  kind: ActionKind,
  inDraft: boolean,
): ChangeResult {
  const edits = leastGrants(session.engine, who, target, kind);
  if (inDraft) session.startDraft();
  return session.change(wording(session.scenario, who, target, kind).title, edits);
}
