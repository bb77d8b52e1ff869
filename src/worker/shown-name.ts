import { altersScenario } from '../model/draft';
import { UNTITLED } from './copies';
import type { Session } from './session';

/** The name on whatever is handed over. Its reader must not take a draft for the estate as it is. */
export function shownName({ scenario: { account }, draft }: Session): string {
  return altersScenario(draft) ? `What-if draft of ${account.name || UNTITLED}` : account.name;
}
