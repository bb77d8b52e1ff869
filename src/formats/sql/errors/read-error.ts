import { ACCOUNT, type Entity, type EntityType, type Id, type Mutable } from '../../../model/entity';
import { fullName, identityNamed, principalName, reference } from '../../../model/names';
import { spelledOut } from '../../../model/privileges';
import type { ArgumentsText, QuestionText } from '../../../model/question';
import { lookUp, lookUpIn, parseType } from '../../../model/resolve';
import type { Scenario } from '../../../model/scenario';
import { didYouMean } from '../../../model/spelling';
import { isSecurableType, TYPES, WORKSPACE_OBJECT_TYPES } from '../../../model/types';
import { isInSchema } from '../../../rules/catalog/control';
import { readActionOf } from '../../../rules/catalog/sharing';
import { WORDINGS, type Wording } from './messages';
import { attemptsForLevel, attemptsForPrivilege, type Attempt } from './privilege-actions';

/** A question with gaps where the message is silent. */
export type PartialQuestion = Partial<QuestionText> & { readonly action: string };

export interface ErrorReading {
  /** The part of the text that was recognised. */
  readonly matched: string;
  readonly meaning: string;
  /** The principal, if the message names one that the scenario has. */
  readonly who?: string;
  /** What the sender may have been trying, the likeliest first. */
  readonly questions: readonly PartialQuestion[];
  /** What the message names and the scenario lacks. */
  readonly notes: readonly string[];
}

export const LONGEST_MESSAGE = 100_000;
const MOST_QUESTIONS = 6;
const TYPE_WORDS = new Map<string, readonly EntityType[]>([
  ['ROUTINE OR MODEL', ['function']],
  ['ROUTINE', ['function']],
  ['REGISTERED MODEL', ['model']],
  ['DATABASE', ['schema']],
  ['CREDENTIAL', ['storageCredential', 'serviceCredential']],
  ['MANAGED STORAGE CREDENTIAL', ['storageCredential']],
  ['SCOPE', ['secretScope']],
  ['ENDPOINT', ['warehouse', 'servingEndpoint', 'vectorSearchEndpoint']],
]);

/** Finds a Databricks access error in pasted text, such as a stack trace or a REST reply. */
export function readError(scenario: Scenario, pasted: string): ErrorReading | undefined {
  // Logs wrap lines, JSON escapes quotes, and chat programs curl them.
  const text = pasted
    .slice(0, LONGEST_MESSAGE)
    .replace(/\\u0027|\\'|[‘’]/g, "'")
    .replace(/\\"|[“”]/g, '"')
    .replaceAll('`', '')
    .replace(/(?:\\n|\s)+/g, ' ');
  for (const wording of WORDINGS) {
    const match = wording.pattern.exec(text);
    if (match) return new MessageReader(scenario, text, wording, match.groups ?? {}).read(match[0].trim());
  }
  return undefined;
}

const readingAction = ({ type }: Entity): string => (isInSchema(type) ? readActionOf(type) : 'describe');

class MessageReader {
  private readonly notes: string[] = [];
  /** Objects whose full names appear anywhere in the text, such as in the failed query. */
  private readonly mentioned: Entity[];
  private readonly path: string | undefined;

  constructor(
    private readonly scenario: Scenario,
    private readonly text: string,
    private readonly wording: Wording,
    private readonly captured: Partial<Record<'who' | 'privilege' | 'level' | 'type' | 'name', string>>,
  ) {
    const names = new Set(text.match(/(?<![\w.-])[\w-]+\.[\w-]+\.[\w-]+/g));
    this.mentioned = [...names].flatMap((name) => this.named(['table', 'volume', 'function'], name));
    this.path = /\b(?:s3a?|abfss|gs):\/\/[^\s'"]*[^\s'".,)]/.exec(text)?.[0];
  }

  read(matched: string): ErrorReading {
    const who = this.who();
    const questions = this.questions().slice(0, MOST_QUESTIONS);
    return { matched, meaning: this.wording.meaning, who, questions, notes: this.notes };
  }

  private who(): string | undefined {
    const { who } = this.captured;
    if (who === undefined || /^(user|principal)$/i.test(who)) return undefined;
    const principal = identityNamed(this.scenario, who) ?? this.scenario.child(ACCOUNT, 'group', who);
    if (!principal) this.notes.push(`This scenario has no principal "${who}".`);
    return principal && principalName(this.scenario, principal);
  }

  private types(): readonly EntityType[] {
    const { type, level } = this.captured;
    if (type === undefined) return this.wording.types ?? (level === undefined ? [] : WORKSPACE_OBJECT_TYPES);
    return TYPE_WORDS.get(spelledOut(type)) ?? [parseType(type) ?? []].flat();
  }

  private questions(): PartialQuestion[] {
    const { name } = this.captured;
    const types = this.types();
    const { action } = this.wording;
    if (types.includes('path') && action) {
      const path = name ?? this.path;
      return [action, 'write-files'].map((each) => ({ action: each, object: path && `path:${path}` }));
    }
    const named = name === undefined ? [] : this.named(types, name);
    if (name !== undefined && named.length === 0) {
      const label = types.length === 1 && types[0] ? TYPES[types[0]].label : 'object';
      const names = this.scenario.ofType(...types).map((each) => fullName(this.scenario, each));
      this.notes.push(
        `This scenario has no ${label} with the name or id "${name}".${didYouMean(name, names)}`,
      );
    }
    if (named.length > 0) return named.flatMap((object) => this.about(object));
    // With no object to go by, each that it could be gets its likeliest action. A missing table is not another table.
    const guessable =
      name === undefined || types.every((type) => !isSecurableType(type) || type === 'metastore');
    return guessable ? this.candidates(types).flatMap((object) => this.about(object).slice(0, 1)) : [];
  }

  private about(object: Entity): PartialQuestion[] {
    const { scenario, wording } = this;
    const privilege = spelledOut(this.captured.privilege?.split(/,| and /i)[0] ?? '').replace(
      'OWNER',
      'MANAGE',
    );
    const own = this.attempts(object, privilege).flatMap(({ on, ...attempt }) =>
      (on ? this.candidates([on], object) : [object]).map((each) => this.question(each, attempt)),
    );
    if (wording.role === 'via') {
      const via = reference(scenario, object);
      const workspace = scenario.enclosing(object, 'workspace')?.name;
      return [...this.reads(this.mentioned).map((question) => ({ ...question, via, workspace })), ...own];
    }
    if (wording.role !== 'container' && !/^(USE CATALOG|USE SCHEMA|USAGE|BROWSE)$/.test(privilege))
      return own;
    // The message names the gate, not what lies behind it.
    const behind = this.mentioned.filter((each) => this.isInside(each, object));
    const others = behind.length > 0 ? [] : this.candidates(['table', 'view'], object);
    return [...this.reads(behind), ...own, ...this.reads(others)];
  }

  private attempts(object: Entity, privilege: string): Attempt[] {
    const { action } = this.wording;
    if (action === 'view' && object.type === 'cluster') return [{ action: 'attach' }];
    if (action) return [{ action, with: this.argumentsFor(action, privilege) }];
    if (this.captured.level) return attemptsForLevel(this.captured.level, object);
    return privilege ? attemptsForPrivilege(privilege, object) : [{ action: readingAction(object) }];
  }

  private argumentsFor(action: string, privilege: string): ArgumentsText | undefined {
    if (action === 'grant') return { privilege };
    if (action === 'create-external-table' && this.path) return { path: this.path };
    if (action !== 'set-run-as') return undefined;
    const to = this.scenario
      .ofType('servicePrincipal')
      .find(({ name, applicationId }) => this.text.includes(applicationId ?? name));
    return to && { to: principalName(this.scenario, to) };
  }

  private reads(objects: readonly Entity[]): PartialQuestion[] {
    return objects.map((object) => this.question(object, { action: readingAction(object) }));
  }

  private question(object: Entity, { action, with: args }: Attempt): PartialQuestion {
    const { scenario } = this;
    const byPath = object.type === 'externalLocation' && action.endsWith('-files') && this.path;
    const question: Mutable<PartialQuestion> = {
      action,
      object: byPath ? `path:${byPath}` : reference(scenario, object),
    };
    const workspace = scenario.enclosing(object, 'workspace');
    if (workspace) question.workspace = workspace.name;
    if (args) question.with = args;
    return question;
  }

  private isInside(entity: Entity, container: Entity): boolean {
    return this.scenario.enclosing(entity, container.type)?.id === container.id;
  }

  /** Objects of these types: those that the text mentions, or else the first few. */
  private candidates(types: readonly EntityType[], near?: Entity): Entity[] {
    const container = near?.type === 'catalog' || near?.type === 'schema' ? near : undefined;
    const fits = (entity: Entity): boolean => !container || this.isInside(entity, container);
    const mentioned = types.flatMap((type) =>
      this.mentioned.flatMap((each) => this.scenario.enclosing(each, type) ?? []),
    );
    const found = mentioned.some(fits) ? [...new Set(mentioned)] : this.scenario.ofType(...types);
    return found.filter((entity) => fits(entity) && !entity.implicit).slice(0, MOST_QUESTIONS);
  }

  /** Messages give workspace objects by id, and never say which metastore or workspace. */
  private named(types: readonly EntityType[], name: string): Entity[] {
    const { scenario } = this;
    const byName = (type: EntityType): Entity[] =>
      isSecurableType(type)
        ? lookUp(scenario, type, name, { anyMetastore: true })
        : scenario.idsOf('workspace').flatMap((id: Id) => lookUpIn(scenario, id, type, name));
    const found = types.flatMap(byName);
    const all =
      found.length > 0 || name.includes('.')
        ? found
        : scenario.ofType(...types).filter((each) => each.externalId === name);
    return [...new Map(all.map((entity) => [entity.id, entity])).values()];
  }
}
