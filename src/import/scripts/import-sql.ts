import type { Editor } from '../../model/editor';
import { ACCOUNT, isUnknown, type Entity, type Id } from '../../model/entity';
import { HIVE_CATALOG } from '../../model/hive';
import { stubMarks } from '../../model/marks';
import { orRefusal, Refusal, unlessRefused } from '../../model/refusal';
import { TYPES } from '../../model/types';
import type { Word } from '../../sql/parse/cursor';
import { OWN_EXPORT, parseLazily } from '../../sql/parse/script';
import type { Statement, StatementOf } from '../../sql/parse/syntax';
import { Context, typesOf, usualType, wrongType } from '../../sql/run/context';
import { execute, isGoverning, type Governing } from '../../sql/run/execute';
import type { Host, Mention } from '../../sql/run/host';
import { temporaryKey } from '../../sql/run/queries';
import type { BlindRemoval } from '../../sql/run/removals';
import type { Builder } from '../build/builder';
import { placeText } from '../build/report';
import { keepOtherRight } from '../facts/carried';
import { addUnreadPolicy } from '../facts/policies';
import { isWholeText } from '../python/values';
import { noteUnkeptClauses } from './unkept-clauses';
import { fieldsAtStake, fieldsNamedIn, fieldsOfUnread, flowTarget, runsOtherText } from './unread-changes';
import { policiesIn } from './unread-policies';

const UNREAD = 'not_read';

/** Reads one script into a builder. USE carries from one call of `run` to the next, as from cell to cell. */
export class SqlImporter {
  readonly context: Context;
  /** What statements that were not read may have changed, on any object. */
  readonly fieldsInDoubt = new Set<string>();
  /** What a call of the script's procedures may change. */
  readonly fieldsOfProcedures = new Set<string>();
  /** Whether a statement that was not read may run text from anywhere in the script. */
  runsOwnText = false;
  callsProcedure = false;
  /** The one that the script last named. */
  private metastore: Id | undefined;
  private workspace: Id | undefined;

  constructor(
    private readonly builder: Builder,
    private readonly observe?: (statement: Statement, source: string) => void,
    /** Whether short names are taken to be in the Hive metastore. */
    isLegacy = false,
  ) {
    this.context = new Context(new ImportHost(builder, isLegacy), {});
  }

  /** `line` is where the text starts in its file. Gives the number of statements that said something about access. */
  *run(text: string, { file, line = 1 }: { file: string; line?: number }): Generator<void, number> {
    const { builder, context } = this;
    let applied = 0;
    context.isExport = OWN_EXPORT.test(text);
    for (const parsed of parseLazily(text)) {
      builder.at = { file, line: line + parsed.line - 1 };
      const source = text.slice(parsed.from, parsed.to);
      this.noteCall(parsed.statement, source);
      const isApplied = builder.attempt(() => this.apply(context.statementOf(parsed, text), source));
      if (isApplied) applied++;
      else if (isApplied === undefined) this.doubtPolicies(source);
      const isAdrift = isApplied === undefined && Object.values(context.namespace).includes('');
      if (parsed.error) this.doubtUnread(source);
      else if (isAdrift) this.doubt(fieldsNamedIn(source));
      yield;
    }
    return applied;
  }

  doubt(fields: Iterable<string>): void {
    for (const key of fields) this.fieldsInDoubt.add(key);
  }

  /** Also in a block or in text that is not read. The body of a procedure runs only if that is called. */
  noteCall(statement: Statement | undefined, source: string): void {
    this.callsProcedure ||= (statement ? /^CALL\s/i : /\bCALL\s/i).test(source);
  }

  /** A view that code defines hides a table of that name. `print` is of that code. */
  addFrameView(name: string, print: string): void {
    const { context } = this;
    const key = temporaryKey('view', [name]);
    context.hasUnnamedFrame ||= !isWholeText(name);
    context.temporary.set(key, { accesses: [], readsFrame: true });
    context.temporaryPrints.set(key, print);
  }

  doubtUnread(source: string): void {
    const { builder, context } = this;
    this.doubt(fieldsAtStake(source));
    this.runsOwnText ||= runsOtherText(source);
    const target = flowTarget(source);
    const filled = target && unlessRefused(() => context.find(context.qualify(target)));
    if (filled?.streaming) builder.unknown(filled.id, 'reads');
  }

  private apply(statement: Statement, source: string): boolean {
    this.observe?.(statement, source);
    if (
      statement.is === 'create' &&
      statement.target.kind === 'procedure' &&
      statement.definition.body?.unread
    )
      for (const key of fieldsOfUnread(source)) this.fieldsOfProcedures.add(key);
    if (statement.is === 'group')
      throw new Refusal(
        'This is about a workspace-local group, which Unity Catalog does not accept. It says nothing about account groups.',
      );
    if (statement.is === 'createPrincipal') this.declare(statement);
    else if (statement.is === 'metastore') this.enter(statement.name);
    else if (statement.is === 'workspace') this.workspace = this.builder.workspaces.named(statement.name);
    else if (!isGoverning(statement)) return false;
    else
      this.inPlace(() => {
        execute(this.context, statement);
        this.keepForComparing(statement);
        noteUnkeptClauses(this.builder, this.context, statement, source);
      });
    return statement.is !== 'use';
  }

  /** What a comparison of two versions needs, and the scenario does not hold. */
  private keepForComparing(statement: Governing): void {
    const { builder, context } = this;
    if (statement.is !== 'create' && statement.is !== 'alter' && statement.is !== 'drop') return;
    const { target } = statement;
    const change = statement.is === 'alter' ? statement.change : undefined;
    const names =
      change?.what === 'rename' ? [target.name, change.to] : statement.is === 'drop' ? [target.name] : [];
    for (const name of names) {
      const mention = orRefusal(() => context.qualify({ ...target, name }));
      if (!(mention instanceof Refusal))
        builder.report.unfollowed.moved.add(mention.parts.join('.').toLowerCase());
    }
  }

  /**
   * Databricks takes more than Grantlab reads, so a policy that was skipped may well be there. One that cannot be
   * placed may be anywhere. `isVague` tells a name that is known only when the code runs.
   */
  doubtPolicies(source: string, isVague = (_: unknown): boolean => false): void {
    const { builder, context } = this;
    for (const { name, target, isDenial } of policiesIn(source))
      this.inPlace(() => {
        const found = target && !isVague(target) ? orRefusal(() => context.object(target)) : undefined;
        const isPlaced = found && !(found instanceof Refusal) && TYPES.policy.parents.includes(found.type);
        const holder = isPlaced ? found : builder.scenario.get(builder.securables.metastore());
        addUnreadPolicy(builder, holder, isPlaced && name && !isVague(name) ? name : UNREAD, isDenial);
      });
  }

  private inPlace(run: () => void): void {
    const { builder, metastore, workspace } = this;
    const inMetastore = metastore === undefined ? run : (): void => builder.securables.within(metastore, run);
    if (workspace === undefined) inMetastore();
    else builder.workspaces.within(workspace, inMetastore);
  }

  /** The first is offered as the answer to which metastore the files describe. */
  private enter(name: string): void {
    const { builder } = this;
    this.metastore =
      this.metastore === undefined && builder.securables.used === undefined
        ? builder.securables.metastore(name)
        : (builder.scenario.child(ACCOUNT, 'metastore', name) ?? builder.add('metastore', ACCOUNT, name)).id;
  }

  private declare({ type, name, applicationId }: StatementOf<'createPrincipal'>): void {
    const { principals, report } = this.builder;
    report.unfollowed.moved.add(name.text.toLowerCase());
    if (applicationId === undefined) principals.named(name.text, type);
    else principals.servicePrincipal(applicationId, name.text);
  }
}

/** What CREATE … IF NOT EXISTS leaves open, because the object may have been there before. */
const FROM_BEFORE = ['policies', 'grants', 'denies', 'assets', 'recipients'];

/** Checks nothing, and makes a stub of whatever the script only names. */
class ImportHost implements Host {
  readonly importing = true;

  constructor(
    private readonly builder: Builder,
    private readonly isLegacy: boolean,
  ) {}

  hiveWorkspace(): Id {
    return this.builder.workspaces.current();
  }

  get editor(): Editor {
    return this.builder.editor;
  }

  get metastore(): Id {
    return this.builder.securables.metastore();
  }

  get caller(): Id | undefined {
    return this.builder.runner()?.id;
  }

  require(): void {}

  defaultName(kind: 'catalog' | 'schema'): string {
    if (kind === 'catalog' && this.isLegacy && !this.builder.report.answer('catalog')) {
      this.builder.defaultCatalog(HIVE_CATALOG);
      return HIVE_CATALOG;
    }
    return kind === 'catalog' ? this.builder.defaultCatalog() : this.builder.defaultSchema();
  }

  missingObject({ kind, parts }: Mention): Entity {
    return this.builder.securables.mention(
      usualType(kind),
      parts,
      kind !== 'view' && typesOf(kind).length > 1,
    );
  }

  mistyped(entity: Entity, mention: Mention): Entity {
    if (!isUnknown(entity, 'type')) throw wrongType(this.builder.scenario, entity, mention);
    return this.builder.retype(entity, usualType(mention.kind));
  }

  principal({ text }: Word, workspace?: Id): Entity {
    const { principals } = this.builder;
    if (workspace !== undefined) return principals.inWorkspace(workspace, text.replaceAll('\u00a0', ' '));
    // Text copied from a web page has no-break spaces.
    return principals.find(text) ?? principals.named(text.replaceAll('\u00a0', ' '));
  }

  adopts(entity: Entity, ifNotExists: boolean): boolean {
    return !ifNotExists || this.isStub(entity) || isUnknown(entity, 'reads');
  }

  create({ kind, parts }: Mention, _parent: Entity, fresh: boolean): Entity {
    const { builder } = this;
    const type = usualType(kind);
    const old = builder.securables.find(type, parts);
    // What another file lists may have changed since this script ran, so its unknowns stay.
    const settles = !old || this.isStub(old);
    const { id } = builder.securables.describe(type, parts);
    if (settles)
      builder.known(
        id,
        ...stubMarks(type).filter((key) => key !== 'owner' && (fresh || !FROM_BEFORE.includes(key))),
      );
    return builder.scenario.get(id);
  }

  keepRight(object: Id, principal: Word, privilege: string): void {
    keepOtherRight(this.builder, object, this.principal(principal).id, privilege);
  }

  removesBlindly(removal: BlindRemoval): void {
    const { at, report } = this.builder;
    report.unfollowed.removals.push({ ...removal, at: placeText(at) });
  }

  reject({ message }: Refusal): void {
    this.builder.skip(message);
  }

  note(text: string): void {
    this.builder.warn(text);
  }

  private isStub(entity: Entity): boolean {
    return this.builder.stubs.has(entity.id) || isUnknown(entity, 'type');
  }
}
