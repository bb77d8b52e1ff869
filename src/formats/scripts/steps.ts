import type { Entity, FieldKey } from '../../model/entity';
import { FIELDS } from '../../model/fields';
import { cached, newMap } from '../../model/maps';
import { inSlices, type Work } from '../../model/work';
import { leavesOrphan } from './bodies';
import { blank, changedKeys, type Change } from './change';
import type { Delta } from './deltas';
import { SLICE, type Remarks } from './script';

/** What a tool that works object by object, and field by field, can write. Each gives nothing for what it cannot. */
export interface Dialect<Text> {
  /** `covers` are the fields that the creation sets itself. */
  create(
    entity: Entity,
  ): { readonly texts: readonly Text[]; readonly covers: readonly FieldKey[] } | undefined;
  /** Deletes an entity, or in a rollback undoes its creation. `isWhole` if its lists go with it. */
  remove(entity: Entity): { readonly texts: readonly Text[]; readonly isWhole: boolean } | undefined;
  /** Changes a policy, whose fields depend on each other. */
  replace(was: Entity, is: Entity): readonly Text[];
  write(delta: Delta): readonly Text[] | undefined;
}

/** For a tool that runs its steps in order: what hides data, then what shows it. */
export const STEP_PHASES = [
  'shut',
  'create',
  'protect',
  'bind',
  'alter',
  'release',
  'set',
  'revoke',
  'resign',
  'handOver',
  'remove',
  'deactivate',
] as const;
export type StepPhase = (typeof STEP_PHASES)[number];

export interface ScriptStep<Text> {
  readonly entity: Entity;
  readonly phase: StepPhase;
  readonly text: Text;
}

/** What someone holds is given away while they can still do it. */
function phaseOf({ active }: Entity, key: FieldKey): StepPhase {
  if (key === 'bindings') return 'bind';
  if (key === 'active' && active === false) return 'deactivate';
  return key === 'owner' || key === 'admin' ? 'handOver' : 'set';
}

const isFilterOrMask = (key: FieldKey): boolean => key === 'rowFilter' || key === 'mask';

/** Listing one of these is not creating it, and unlisting it is not deleting it. */
const isOnlyListed = ({ type, implicit }: Entity): boolean =>
  implicit === true || type === 'column' || type === 'rootAcl';

/** Every step of a change, entity by entity. What the dialect cannot write goes to `remarks`. */
export function* stepsOf<Text>(
  change: Change,
  dialect: Dialect<Text>,
  remarks: Remarks,
): Work<ScriptStep<Text>[]> {
  const steps: ScriptStep<Text>[] = [];
  yield* inSlices(change.entities(), SLICE, (entity) => {
    const [was, is] = [change.before.find(entity.id), change.after.find(entity.id)];
    const add = (phase: StepPhase, texts: readonly Text[] = []): void => {
      for (const text of texts) steps.push({ entity, phase, text });
    };
    const fields = (old: Entity, now: Entity, covered: readonly FieldKey[], mentions: boolean): void => {
      const keys = changedKeys(change, old, now).filter((each) => !covered.includes(each));
      // To name a filter or mask is to name its arguments.
      const goesWithoutSaying = (key: FieldKey): boolean => key === 'using' && keys.some(isFilterOrMask);
      for (const key of keys) {
        const texts = dialect.write({ change, was: old, is: now, key });
        add(phaseOf(now, key), texts);
        if (!texts && isFilterOrMask(key) && now[key] !== undefined) remarks.leaveUnprotected(entity);
        if (!texts && mentions && !goesWithoutSaying(key)) remarks.omit(`“${FIELDS[key].label}” of`, entity);
      }
    };
    const parentStays = (scenario: typeof change.after): boolean => !!scenario.find(entity.parent);

    if (leavesOrphan(change, remarks, was, is)) return;
    if (was && is?.type === 'policy') add('protect', dialect.replace(was, is));
    else if (was && is) {
      if (is.type !== 'account' && (was.name !== is.name || was.parent !== is.parent))
        remarks.leaveRename(entity);
      fields(was, is, [], true);
    } else if (is && isOnlyListed(is)) {
      if (!change.undoing || parentStays(change.before)) fields(blank(is), is, [], true);
    } else if (is) {
      // These tools delete only policies, so a rollback has nothing else to bring back.
      if (change.undoing && !(is.type === 'policy' && parentStays(change.before))) return;
      const creation = dialect.create(is);
      add('create', creation?.texts);
      if (creation) remarks.omitGone(is);
      if (!creation) remarks.omit('Creating', entity);
      fields(blank(is), is, creation?.covers ?? [], creation !== undefined || change.purpose === 'export');
    } else if (was && isOnlyListed(was)) {
      if (change.undoing || parentStays(change.after)) fields(was, blank(was), [], true);
    } else if (was && (change.undoing || parentStays(change.after))) {
      const removal = dialect.remove(was);
      add('remove', removal?.texts);
      if (!removal) remarks.leaveNamed('Deleting', entity);
      if (change.undoing && !removal?.isWhole) fields(was, blank(was), [], false);
    }
  });
  return steps;
}

/** Names for variables and resources: made of plain words, and different for different things. */
export class Labels {
  private readonly byKey = new Map<string, Map<string | number, string>>();
  private readonly counts = new Map<string, Map<string, number>>();

  /** Labels need to differ only within one `scope`. */
  of(scope: string, key: string | number, words: string | (() => string)): string {
    const labels = cached(this.byKey, scope, newMap<string | number, string>);
    const known = labels.get(key);
    if (known) return known;
    const plain = (
      (typeof words === 'string' ? words : words())
        .normalize('NFKD')
        .replace(/\p{M}/gu, '')
        .toLowerCase()
        .match(/[a-z\d]+/g) ?? []
    ).join('_');
    const stem = (/^[a-z]/.test(plain) ? plain : `the_${plain || 'one'}`).slice(0, 80);
    const counts = cached(this.counts, scope, newMap<string, number>);
    const count = (counts.get(stem) ?? 0) + 1;
    counts.set(stem, count);
    const label = count > 1 ? `${stem}__${count}` : stem;
    labels.set(key, label);
    return label;
  }
}
