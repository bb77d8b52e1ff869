import { normalAction } from '../../model/action-words';
import type { Entry, Id, Mutable, Question } from '../../model/entity';
import { PRINCIPALS } from '../../model/fields';
import { normalRight } from '../../model/levels';
import { addTo } from '../../model/maps';
import {
  ARGUMENTS,
  ASKABLE_TYPES,
  objectEntity,
  questionScope,
  resolveCircumstances,
  resolveObject,
  resolveQuestion,
  resolveWho,
  TRANSIENT,
  type ArgumentsText,
  type QuestionText,
} from '../../model/question';
import { Refusal } from '../../model/refusal';
import { resolve, splitReference, type Scope } from '../../model/resolve';
import type { Right } from '../../model/rights';
import type { Scenario } from '../../model/scenario';
import { asFlag, asList, asMap, asText, isNothing, type Path } from './data';
import { pathOf, respelled, type FileItem } from './items';
import { QUESTION_KEYS, REQUIRED_QUESTION_KEYS } from './layout';
import type { Problems } from './problems';

const ARGUMENT_KEYS = new Set(Object.keys(ARGUMENTS));
const LACKABLE = [...ASKABLE_TYPES, ...PRINCIPALS, 'governedTag'] as const;

/** Reads the parts of an expectation that are written in names: its question, and what it says is missing. */
export class CheckReader {
  constructor(
    private readonly scenario: Scenario,
    private readonly item: FileItem,
    private readonly problems: Problems,
  ) {}

  private get path(): Path {
    return pathOf(this.item);
  }

  read(): void {
    const before = this.problems.found.length;
    const text = this.questionText();
    if (this.problems.found.length > before) return;
    const { entity, data } = this.item;
    try {
      // In format 1, a check from a workspace whose metastore is not known means the first namesake.
      const scope = { ...questionScope(this.scenario, text), isUnplaced: false };
      entity.question = resolveQuestion(this.scenario, text, scope);
    } catch (error) {
      if (error instanceof Refusal && this.attempt(['gone'], () => asFlag(data.gone ?? false))) {
        const missing = this.attempt(['missing'], () => asList(data.missing).map(asText));
        entity.goneQuestion = JSON.stringify({ ...text, missing: missing?.length ? missing : undefined });
        return;
      }
      this.blameParts(text);
      if (this.problems.found.length === before) this.problems.caught(this.path, error);
      return;
    }
    if (!isNothing(data.missing)) entity.missing = this.missing(this.scopeOf(text, entity.question));
  }

  private attempt<T>(steps: Path, work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      this.problems.caught([...this.path, ...steps], error);
      return undefined;
    }
  }

  private questionText(): QuestionText {
    const text: Partial<Mutable<QuestionText>> = {};
    for (const key of QUESTION_KEYS) {
      const value = this.item.data[key];
      if (isNothing(value)) {
        if (REQUIRED_QUESTION_KEYS.includes(key))
          this.problems.add(this.path, `An expectation needs "${key}".`);
      } else if (key === 'with') text.with = this.attempt([key], () => this.argumentsText(value));
      else text[key] = typeof value === 'string' ? value : this.attempt([key], () => asText(value));
    }
    return text as QuestionText;
  }

  private argumentsText(value: unknown): ArgumentsText {
    const map = asMap(value, '{ privilege: SELECT }');
    const given = respelled(map, ARGUMENT_KEYS, '"with"', [...this.path, 'with'], this.problems);
    return Object.fromEntries(
      Object.entries(given)
        .filter(([, each]) => !isNothing(each))
        .map(([key, each]) => [key, key === 'reads' ? asList(each).map(asText) : asText(each)]),
    );
  }

  /** A question is refused for its first fault. This finds each of them, with its key. */
  private blameParts(text: QuestionText): void {
    const { scenario } = this;
    const action = normalAction(text.action);
    const place = (['workspace', 'metastore', 'object'] as const).find((key) => key in text) ?? 'object';
    const scope = this.attempt([place], () => questionScope(scenario, text));
    if (!scope) return;
    this.attempt(['who'], () => resolveWho(scenario, text.who, scope));
    this.attempt(['object'], () => resolveObject(scenario, text.object, scope));
    for (const key of ['via', 'with'] as const)
      this.attempt([key], () => resolveCircumstances(scenario, action, { [key]: text[key] }, scope));
  }

  private scopeOf(text: QuestionText, { object }: Question): Scope {
    const scope = questionScope(this.scenario, text);
    const home =
      typeof object === 'number' && this.scenario.enclosing(this.scenario.get(object), 'metastore');
    return home ? { ...scope, metastore: home.id } : scope;
  }

  private lackedOn(text: string, scope: Scope): Id {
    const { scenario } = this;
    if (splitReference(text).type !== 'folder') return resolve(scenario, text, LACKABLE, scope).id;
    const folder = objectEntity(scenario, resolveObject(scenario, text, scope), scope);
    if (folder.id !== TRANSIENT) return folder.id;
    // A home folder that is not listed needs an id to be named by.
    const id = scenario.nextId('folder');
    scenario.put({ ...folder, id });
    return id;
  }

  private missing(scope: Scope): Entry[] {
    const lacking = new Map<Id, Right[]>();
    asList(this.item.data.missing).forEach((each, at) =>
      this.attempt(['missing', at], () => {
        if (isNothing(each)) return;
        const text = asText(each);
        const on = text.search(/\son\s/i);
        if (on < 0) throw new Refusal(`"${text}" is not of the form "PRIVILEGE on type:name".`);
        const id = this.lackedOn(text.slice(on + ' on '.length).trim(), scope);
        addTo(lacking, id, normalRight(this.item.entity, 'missing', text.slice(0, on)));
      }),
    );
    return [...lacking].map(([to, rights]) => ({ to, rights }));
  }
}
