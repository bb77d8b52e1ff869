import type { Id, Ref } from '../../model/entity';
import { cached } from '../../model/maps';
import { principalName, reference, uniqueName } from '../../model/names';
import { questionScope, resolveCircumstances, resolveObject, resolveWho } from '../../model/question';
import { unlessRefused } from '../../model/refusal';
import type { Session } from '../session';

/** The parts of an Access address that are names. */
export type AddressNames = Partial<
  Record<'workspace' | 'metastore' | 'who' | 'other' | 'object' | 'via', string>
>;

const MEANINGS = new WeakMap<Session, Map<string, Id>>();

/** The present names of those that meant something when last asked and have been renamed since. */
export function renamed(session: Session, names: AddressNames): AddressNames {
  const { scenario } = session;
  const meanings = cached(MEANINGS, session, () => new Map<string, Id>());
  const changes: AddressNames = {};
  const scope = (): ReturnType<typeof questionScope> => questionScope(scenario, { ...names, ...changes });
  function follow(
    field: keyof AddressNames,
    find: (text: string) => Ref | undefined,
    write: typeof reference,
  ): void {
    const text = names[field];
    if (text === undefined) return;
    const key = `${session.idSpace} ${field} ${text}`;
    const found = unlessRefused(() => find(text));
    const meant = scenario.find(meanings.get(key));
    if (typeof found === 'number') meanings.set(key, found);
    else if (found === undefined && meant && write(scenario, meant) !== text)
      changes[field] = write(scenario, meant);
  }
  follow('workspace', (workspace) => questionScope(scenario, { workspace }).workspace, uniqueName);
  follow('metastore', (metastore) => questionScope(scenario, { metastore }).metastore, uniqueName);
  for (const field of ['who', 'other'] as const)
    follow(field, (who) => resolveWho(scenario, who, scope()), principalName);
  follow('object', (object) => resolveObject(scenario, object, scope()), reference);
  follow('via', (via) => resolveCircumstances(scenario, '', { via }, scope()).via, reference);
  return changes;
}
