import { scenarioOrThrow } from '../../formats/scenario/problems';
import { readScenario } from '../../formats/scenario/read';
import { exampleText } from '../../lessons/examples/files';
import { asNewScenario } from '../copies';
import type { Session } from '../session';

/** Opens a fresh copy, so that earlier work on the same example is kept. */
export async function open(session: Session, id: string): Promise<void> {
  const source = await exampleText(id);
  const scenario = scenarioOrThrow(readScenario(source));
  await session.library.add(asNewScenario(scenario, scenario.account.name), { source });
}
