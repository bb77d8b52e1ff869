import { scenarioOrThrow } from '../../formats/scenario/problems';
import { readScenario } from '../../formats/scenario/read';
import { ACCOUNT, type Entity, type EntityType, type Id, type Question } from '../../model/entity';
import { privilegesOfType } from '../../model/privileges';
import { resolveCircumstances, type ArgumentKey, type ArgumentsText } from '../../model/question';
import { actionsOf } from '../../rules/actions';
import text from './specimen.yaml?raw';

export const SPECIMEN = scenarioOrThrow(readScenario(text));

const user = (name: string): Id => (SPECIMEN.child(ACCOUNT, 'user', name) as Entity).id;
/** Ana is given what an entry is about, and Ben is not. Olga owns everything. */
export const [ANA, BEN, OLGA] = [user('ana'), user('ben'), user('olga')];

export const specimensOf = (type: EntityType): Entity[] =>
  SPECIMEN.ofType(type).filter((entity) => !entity.implicit);

const PATH = 's3://lake/new';
const TABLE = 'table:sales.core.orders';

function sampleArguments(type: EntityType, action: string, keys: readonly ArgumentKey[]): ArgumentsText {
  const samples: Required<ArgumentsText> = {
    to: 'ana',
    privilege: privilegesOfType(type)[0] ?? 'SELECT',
    tag: 'team',
    credential: action === 'create-connection' ? 'mail_service' : 'lake_key',
    path: action === 'create-external-location' ? 's3://pond' : PATH,
    reads: [TABLE],
    function: 'sales.core.check_row',
    asset: TABLE,
    recipient: 'partner',
    upstream: TABLE,
    downstream: TABLE,
    stage: 'Production',
  };
  return Object.fromEntries(keys.map((key) => [key, samples[key]]));
}

/** Ways for Ana to ask for an action: with the required arguments alone, then with each optional one. */
export function questionsFor(type: EntityType, action: string): Question[] {
  const { required = [], optional = [] } = actionsOf(type).get(action) ?? {};
  const needed = required.flatMap((choice) => choice.slice(0, 1));
  const objects = type === 'path' ? [PATH] : specimensOf(type).map(({ id }) => id);
  return [needed, ...optional.map((key) => [...needed, key])].flatMap((keys) => {
    const given = keys.length > 0 ? { with: sampleArguments(type, action, keys) } : {};
    return objects.map((object) => ({
      who: ANA,
      action,
      object,
      ...resolveCircumstances(SPECIMEN, action, given),
    }));
  });
}
