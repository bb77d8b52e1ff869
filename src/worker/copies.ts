import { replay, setEdit, type Edit } from '../model/edits';
import { ACCOUNT } from '../model/entity';
import type { Scenario } from '../model/scenario';
import type { State } from '../storage/state';

export const UNTITLED = 'Untitled scenario';

/** `crypto.randomUUID` is missing on pages served over plain HTTP. */
export const newId = (): string =>
  crypto.getRandomValues(new BigUint64Array(1))[0]!.toString(36).padStart(13, '0');

/** A file id of its own keeps a copy from being taken for a teammate's version of the original. */
const newIdentity = (name: string, stem = 's-'): Edit[] => [
  setEdit(ACCOUNT, 'name', name.trim() || UNTITLED),
  setEdit(ACCOUNT, 'scenarioId', stem + newId()),
];

export const asNewScenario = (scenario: Scenario, name: string): Scenario =>
  replay(scenario, newIdentity(name));

function withIdentity({ base, source, draft }: State, identity: readonly Edit[]): State {
  return {
    base: replay(base, identity),
    source,
    draft: draft && {
      ...draft,
      before: replay(draft.before, identity),
      scenario: replay(draft.scenario, identity),
    },
  };
}

/** With its draft and source text, and the remark in brackets after its name. */
export const copyOf = (state: State, remark: string, stem?: string): State =>
  withIdentity(state, newIdentity(`${state.base.account.name || UNTITLED} (${remark})`, stem));

const THEIRS = 'their copy';
const COPIED = '~copy-';

/** A teammate's version, to keep beside ours. Its id begins with theirs, so that they know it when it is sent back. */
export const theirCopy = (state: State): State =>
  copyOf(state, THEIRS, (state.base.account.scenarioId ?? '') + COPIED);

/** Such a copy under the id and name that it had before, or nothing if it is none. */
export function asReturned(state: State): State | undefined {
  const { scenarioId = '', name } = state.base.account;
  const [at, remark] = [scenarioId.lastIndexOf(COPIED), ` (${THEIRS})`];
  if (at < 0) return undefined;
  return withIdentity(state, [
    setEdit(ACCOUNT, 'name', name.endsWith(remark) ? name.slice(0, -remark.length) : name),
    setEdit(ACCOUNT, 'scenarioId', scenarioId.slice(0, at) || undefined),
  ]);
}
