import { lacksLogin, loginOf } from '../../../model/api-names';
import { ACCOUNT, type Entity, type Id } from '../../../model/entity';
import { fullName } from '../../../model/names';
import { TYPES } from '../../../model/types';
import type { Change } from '../change';
import { revokesFirst } from '../revoke-order';
import { DOUBTS, type Comments, type Doubt, type Remarks } from '../script';
import type { Labels, StepPhase } from '../steps';
import {
  jsonPieces,
  shellComment,
  shellWord,
  Template,
  Variable,
  type ShellJson,
  type ShellPiece,
} from './shell';

export const SHELL_COMMENTS: Comments = {
  tool: 'These commands',
  sentence: shellComment,
  // A command is quoted already.
  code: (text) => `#   ${text.replace(/[\p{Cc}\u2028\u2029]+/gu, ' ')}`,
};

export interface Command {
  readonly words: string;
  readonly args: readonly ShellPiece[];
  readonly flags?: string;
  readonly body?: ShellJson;
  /** Where that is not the phase of the field that it sets. */
  readonly phase?: StepPhase;
}

type CommandDoubt = { why: string; lookUp?: Command } | false | undefined;

/** A command, or a comment. */
export type CommandLine = Command | string;
export type LinesIfAny = CommandLine[] | undefined;

export const command = (
  words: string,
  args: readonly ShellPiece[],
  body?: ShellJson,
  flags?: string,
): Command => ({
  words,
  args,
  body,
  flags,
});

/** The CLI puts most arguments in a URL as they are, so `orders#old` would reach `orders`. It escapes a tag's key. */
function escapedArguments({ words, args }: Command): readonly ShellPiece[] {
  if (/^(?:secrets|workspace|api) /.test(words)) return args;
  return args.map((each, at) =>
    typeof each === 'string' && !(words.startsWith('entity-tag') && at === 2)
      ? each.replace(/[%#?/]/g, encodeURIComponent)
      : each,
  );
}

export function commandText(written: Command, profile?: Variable): string {
  const { words, args, body, flags } = written;
  const options = [
    ...(flags ? [flags] : []),
    ...(profile ? ['--profile', shellWord(profile)] : []),
    ...(body === undefined ? [] : ['--json', shellWord(...jsonPieces(body))]),
  ];
  const positional = escapedArguments(written).map((each) => shellWord(each));
  const likeAFlag = args.some((each) => typeof each === 'string' && each.startsWith('-'));
  return [
    'databricks',
    words,
    ...(likeAFlag ? [...options, '--', ...positional] : [...positional, ...options]),
  ].join(' ');
}

export const orNothing = <T>(items: readonly T[]): readonly T[] | undefined =>
  items.length > 0 ? items : undefined;

/** How commands name things. What is not known becomes a variable. */
export class CommandNaming {
  /** What each variable stands for, and whether it exists only once the script has run in part. */
  readonly variables = new Map<string, { readonly meaning: string; readonly isLate: boolean }>();
  private readonly revokePhase: StepPhase;

  constructor(
    readonly change: Change,
    private readonly labels: Labels,
    private readonly remarks: Remarks,
  ) {
    this.revokePhase = revokesFirst(change) ? 'shut' : 'revoke';
  }

  /** The id in Databricks. An id that is not plain could break out of the JSON around it. */
  id(entity: Entity): ShellPiece {
    const { externalId } = entity;
    return externalId !== undefined && /^[\w-]+$/.test(externalId) ? externalId : this.variable(entity, 'id');
  }

  number(entity: Entity): Template {
    const id = this.id(entity);
    return new Template([id], typeof id !== 'string' || /^\d+$/.test(id));
  }

  readonly login = (id: Id): ShellPiece => {
    const principal = this.change.entity(id);
    return lacksLogin(principal) ? this.variable(principal, 'application id') : loginOf(principal);
  };

  readonly name = (id: Id): ShellPiece => {
    const entity = this.change.entity(id);
    return entity.type === 'metastore' ? this.id(entity) : fullName(this.change.home(id), entity);
  };

  profile(target: Entity): Variable {
    return this.variable(target, 'profile');
  }

  /** The commands, or if there is a doubt the comment that stands in for them. */
  unless(
    doubt: CommandDoubt,
    subject: Entity,
    commands: readonly Command[],
    phase?: StepPhase,
  ): CommandLine[] {
    if (doubt) return [this.hold(subject, doubt, commands)];
    if (commands.length > 0) this.remarks.touch(subject);
    return commands.map((each) => ({ ...each, phase }));
  }

  /** As `unless`, for commands that take access away. */
  revoking(
    doubt: CommandDoubt,
    subject: Entity,
    commands: readonly Command[],
    phase = this.revokePhase,
  ): CommandLine[] {
    if (commands.length === 0) return [];
    if (doubt) this.remarks.keepAccess(subject);
    return this.unless(doubt, subject, commands, phase);
  }

  hold(
    subject: Entity,
    { why, lookUp }: Omit<Doubt, 'lookUp'> & { lookUp?: Command },
    commands: readonly Command[] = [],
  ): string {
    return this.remarks.hold(
      subject,
      { why, lookUp: lookUp && commandText(lookUp) },
      commands.map((each) => commandText(each)),
    );
  }

  holdPolicy(policy: Entity, lookUp: Command): string {
    this.remarks.leaveUnprotected(policy);
    return this.hold(policy, { why: DOUBTS.policy, lookUp });
  }

  private variable(entity: Entity, what: 'id' | 'application id' | 'profile'): Variable {
    const { change } = this;
    const scenario = change.home(entity.id);
    const home = entity.type === 'workspace' ? undefined : scenario.enclosing(entity, 'workspace');
    const words =
      entity.id === ACCOUNT ? 'account' : `${TYPES[entity.type].label} ${fullName(scenario, entity)}`;
    const name = `${this.labels.of('shell', entity.id, words)}_${what.replace(' ', '_')}`.toUpperCase();
    const place =
      entity.type === 'metastore' ? `a workspace of ${words}` : entity.id === ACCOUNT ? 'the account' : words;
    const meaning =
      what === 'profile'
        ? `a CLI profile for ${place}`
        : `the ${what} of ${words}${home ? ` in ${home.name}` : ''}`;
    this.variables.set(name, { meaning, isLate: !change.before.find(entity.id) && !change.undoing });
    return new Variable(name);
  }
}
