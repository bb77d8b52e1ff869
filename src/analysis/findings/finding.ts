import type { Engine } from '../../engine/engine';
import { asBits, idsIn, type Crowd } from '../../engine/evaluate/crowd';
import { Editor } from '../../model/editor';
import type { Edit } from '../../model/edits';
import type { Entity, Id, Question } from '../../model/entity';
import { withEnablingSteps } from '../fixes/enabling';
import { keepWorking } from '../fixes/repair';
import type { Search } from '../search/plans';

/** The gravest first. */
export const SEVERITY_ORDER = ['high', 'medium', 'low'] as const;
export type Severity = (typeof SEVERITY_ORDER)[number];

/** The most serious first. */
export const FINDING_KINDS = {
  broken: { severity: 'high', title: 'Broken views and jobs' },
  'deactivated-owner': { severity: 'high', title: 'No active owner or admin' },
  'open-data': { severity: 'high', title: 'Data open to account users' },
  'shared-code': { severity: 'high', title: 'Privileged job code in /Shared' },
  'driver-logs': { severity: 'high', title: 'Driver logs that expose secrets or keys' },
  bypass: { severity: 'high', title: 'External volumes that can be bypassed' },
  'hive-bypass': { severity: 'high', title: 'Ways around Hive table ACLs' },
  unmasked: { severity: 'high', title: 'Data shown without its filters or masks' },
  exposed: { severity: 'medium', title: 'Data shown to people who cannot read it' },
  'hive-namesake': { severity: 'medium', title: 'hive_metastore listed in a metastore' },
  'sole-owner': { severity: 'medium', title: 'Owned by one person' },
  'idle-policy': { severity: 'medium', title: 'Policies that apply to nobody' },
  'file-privileges': { severity: 'medium', title: 'Direct file privileges' },
  dormant: { severity: 'low', title: 'Grants that cannot take effect' },
  redundant: { severity: 'low', title: 'Redundant grants' },
} as const satisfies Record<string, { severity: Severity; title: string }>;

export type FindingKind = keyof typeof FINDING_KINDS;

export interface Cure {
  readonly title: string;
  readonly edits: readonly Edit[];
}

export interface Description {
  readonly title: string;
  readonly reason: string;
  /** A question whose steps show it. */
  readonly question?: Question;
}

/** There can be hundreds of thousands, so the words and the cures are worked out when they are wanted. */
export interface Finding {
  readonly kind: FindingKind;
  readonly entity: Entity;
  /** What stays the same while the finding lasts, where `entity` does not. */
  readonly scope?: Id;
  readonly principal?: Id;
  /** Tells findings of one kind on one entity and principal apart. */
  readonly detail?: string;
  describe(): Description;
  /** The best first. */
  cures(): readonly Cure[] | Search<readonly Cure[]>;
}

/** Yields its findings, and nothing in between in order to pause. */
export type Finder = (engine: Engine) => Generator<Finding | undefined, void>;

export const findingKey = ({ kind, entity, scope = entity.id, principal, detail }: Finding): string =>
  `${kind} ${scope} ${principal ?? ''} ${detail ?? ''}`;

export function cure({ scenario }: Engine, title: string, steps: (editor: Editor) => void): Cure {
  const editor = new Editor(scenario);
  steps(editor);
  return { title, edits: editor.edits };
}

/** A cure together with the grants that let someone make it, and keep views and jobs working after it. */
export function* carefulCure(engine: Engine, title: string, steps: (editor: Editor) => void): Search<Cure> {
  const editor = new Editor(engine.scenario);
  steps(editor);
  yield* keepWorking(engine, editor);
  return { title, edits: yield* withEnablingSteps(engine, editor.edits) };
}

/** The people who are certainly in one crowd and certainly not in another. Members who are not listed may be neither. */
export function peopleOnlyIn({ membership }: Engine, crowd: Crowd, except: Crowd): Id[] {
  const { people, words } = membership;
  const [{ sure }, { maybe }] = [asBits(crowd, words), asBits(except, words)];
  return idsIn(people.map((word, at) => word & (sure[at] ?? 0) & ~(maybe[at] ?? 0))).filter(
    (id) => !membership.isGroup(id),
  );
}
