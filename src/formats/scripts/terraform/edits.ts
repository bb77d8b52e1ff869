import { getCommandOf, policyHolderWord, scimWord } from '../../../model/api-names';
import type { Manager } from '../../../model/carried';
import { isUnknown, type Entity, type FieldKey, type Id } from '../../../model/entity';
import { managerName } from '../../../model/managers';
import { fullName } from '../../../model/names';
import { isPrincipalType } from '../../../model/types';
import { command, commandText } from '../cli/commands';
import type { Delta, EntryDelta } from '../deltas';
import { managerOf } from '../managers';
import { DOUBTS, type Doubt } from '../script';
import type { Configuration } from './configuration';
import { HCL_COMMENTS, hclBody, hclComment, type Attributes, type RawHcl } from './hcl';

/** An instruction about code that exists. Written as a resource, it would clash with that code. */
export const instruction = (sentence: string, attributes: Attributes = {}): string =>
  [hclComment(sentence), ...[hclBody(attributes)].filter(Boolean).map(HCL_COMMENTS.code)].join('\n');

/** Sets attributes in the resource that defines an entity. */
export function amend(
  config: Configuration,
  entity: Entity,
  kind: string | undefined,
  attributes: Attributes,
  verb = 'set',
): string[] | undefined {
  const { change } = config;
  const manager = managerOf(change, entity.id);
  if (manager) return [instruction(`In ${managerName(manager)}, ${verb}:`, attributes)];
  return kind
    ? [
        instruction(
          `In the databricks_${kind} resource for ${change.described(entity)}, ${verb}:`,
          attributes,
        ),
      ]
    : undefined;
}

/** Whether nothing but what the scenario lists can be under this key. Creating a thing fails if it exists. */
export function knowsList(config: Configuration, entity: Entity, key: FieldKey): boolean {
  const holder = entity.type === 'column' ? config.change.entity(entity.parent) : entity;
  const isFresh =
    config.createdAs(holder.id) !== undefined &&
    holder.type !== 'folder' &&
    config.change.purpose !== 'export';
  return isFresh ? !isUnknown(entity, key) : config.change.knew(entity.id, key);
}

/** A resource that ties one principal, workspace or tag to an entity. */
export interface Tie {
  readonly kind: string;
  readonly part: Entity | string;
  readonly provider: () => RawHcl;
  /** What says which tie it is. */
  readonly identity: () => Attributes;
  /** What it is to hold. With nothing, it is to go. */
  readonly value: Attributes | undefined;
  /** Whether there was one before this script. */
  readonly existed: boolean;
  /** Why a new resource might replace more than is known. */
  readonly doubt?: Doubt | false;
  readonly lookUp?: string;
}

function changeManaged(config: Configuration, { is }: Delta, tie: Tie, manager: Manager): string {
  const { part, value } = tie;
  const [place, name] = [managerName(manager), typeof part === 'string' ? part : part.name];
  const isOwn = manager.tool === 'terraform' && manager.address.includes(`databricks_${tie.kind}.`);
  if (isOwn && !value) return instruction(`Delete ${place}.`);
  if (isOwn)
    return tie.existed
      ? instruction(`In ${place}, set:`, value)
      : instruction(`Restore ${place}:`, { ...tie.identity(), ...value });
  return value
    ? instruction(`In ${place}, set for ${name}:`, value)
    : instruction(`In ${place}, remove ${name} from ${config.change.described(is)}.`);
}

/** The resource for a tie, the change to the code that manages it, or why there is neither. */
export function writeTie(config: Configuration, delta: Delta, tie: Tie): string {
  const { change, is, key } = delta;
  const { kind, part, value, doubt, lookUp } = tie;
  const partId: Id | string = typeof part === 'string' ? part : part.id;
  const manager = managerOf(change, is.id, key, partId);
  if (manager) return changeManaged(config, delta, tie, manager);
  const address = config.address(kind, is, part);
  const theirs = (): string => {
    const name = typeof part === 'string' ? `tag ${part}` : change.described(part);
    return `the databricks_${kind} resource for ${name} on ${change.described(is)}`;
  };
  if (value) {
    const provider = tie.provider();
    const resource = config.resource(address, provider, { ...tie.identity(), ...value });
    if (doubt) return config.remarks.hold(is, doubt, change.undoing ? [] : [resource]);
    if (!tie.existed) return resource;
    // Two resources for one thing would undo each other on every apply.
    return `${hclComment(`In place of ${change.undoing ? address : `${theirs()}, if you have one`}:`)}\n${resource}`;
  }
  if (!change.undoing) return instruction(`Delete ${theirs()}. If there is none, use the CLI.`);
  if (knowsList(config, is, key)) return instruction(`Delete ${address}.`);
  return config.remarks.hold(is, {
    why: `${DOUBTS.heldBefore} If it was not, delete ${address}.`,
    lookUp,
  });
}

export const cliLookUp = (words: string, ...args: string[]): string => commandText(command(words, args));
export const idText = (entity: Entity): string => entity.externalId ?? 'ITS-ID';
export const existed = ({ rights, added, removed }: EntryDelta): boolean =>
  removed.length > 0 || rights.length > added.length;

export function holdPolicy({ change, remarks }: Configuration, policy: Entity): string {
  const holder = change.entity(policy.parent);
  const place = [policyHolderWord(holder.type), fullName(change.home(holder.id), holder), policy.name];
  remarks.leaveUnprotected(policy);
  return remarks.hold(policy, { why: DOUBTS.policy, lookUp: cliLookUp('policies get-policy', ...place) });
}

/** The command that shows an entity's owner, run-as or status. */
export function settingLookUp({ change }: Configuration, entity: Entity): string | undefined {
  if (isPrincipalType(entity.type)) return cliLookUp(`account ${scimWord(entity)} get`, idText(entity));
  if (entity.type === 'job' || entity.type === 'pipeline')
    return cliLookUp(`${entity.type}s get`, idText(entity));
  const words = getCommandOf(entity.type);
  return (
    words &&
    cliLookUp(words, entity.type === 'metastore' ? idText(entity) : fullName(change.home(entity.id), entity))
  );
}
