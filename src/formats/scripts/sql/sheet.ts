import { lacksLogin, loginOf } from '../../../model/api-names';
import type { Entity, Id } from '../../../model/entity';
import { addTo } from '../../../model/maps';
import { abridged } from '../../../model/wording';
import { applicationIdVariable, kindSql, nameSql } from '../../../sql/naming';
import { DIRECTIVE } from '../../../sql/parse/tokens';
import { quotePrincipal, quoteString, sqlComment } from '../../../sql/quote';
import type { Scenario } from '../../../model/scenario';
import type { Change } from '../change';
import type { Comments, Doubt, Remarks } from '../script';
import { innermostFirst, revokesFirst } from '../revoke-order';
import type { SheetNames } from './names';
import { inWorkingOrder, type Rename } from './renames';

export const SQL_COMMENTS: Comments = {
  tool: 'SQL',
  // A line that starts with the directive would be read by Grantlab.
  sentence: (text) => sqlComment(text.replace(/[\p{Cc}\u2028\u2029]+/gu, ' ')),
  code: (text) => sqlComment(text).replace(/^-- /gm, '--   '),
};

/** A statement that only Grantlab runs. A line break in it would end the comment. */
export const directive = (statement: string): string =>
  `${DIRECTIVE} ${statement.replace(/\s*[\r\n\u2028\u2029]\s*/g, ' ')}`;

export const loginText = (principal: Entity): string =>
  lacksLogin(principal) ? applicationIdVariable(principal.name) : loginOf(principal);

/** What follows ALTER. */
export const alteredSql = (scenario: Scenario, { id, type, streaming }: Entity): string =>
  `${streaming ? 'STREAMING TABLE' : kindSql(type)} ${nameSql(scenario, id)}`;

export const describeSql = (scenario: Scenario, entity: Entity): string => {
  const [kind, name] = [kindSql(entity.type), nameSql(scenario, entity.id)];
  if (/TABLE|VIEW/.test(kind)) return `DESCRIBE TABLE EXTENDED ${name};`;
  return `DESCRIBE ${kind}${/CATALOG|SCHEMA|FUNCTION|PROCEDURE/.test(kind) ? ' EXTENDED' : ''} ${name};`;
};

/**
 * The order of a script: what hides data, then what shows it. Revokes are in `shut` or in `revoke`. MANAGE and owners
 * go last, so that whoever runs it keeps control to the end.
 */
const PHASES = [
  'shut',
  'drop',
  'makeRoom',
  'rename',
  'create',
  'protect',
  'alter',
  'move',
  'release',
  'dropUnused',
  'grant',
  'revoke',
  'undeny',
  'resign',
  'own',
] as const;
export type SheetPhase = (typeof PHASES)[number];

interface SheetStep {
  readonly entity: Entity;
  readonly text: string;
}

const MOST_NAMED = 5;
const stop = (message: string): string =>
  `SELECT raise_error(${quoteString(`${message}, then delete this statement.`)});`;

/** Collects the statements for one metastore, and puts them in order. */
export class SqlSheet {
  readonly renames: Rename[] = [];
  readonly columnRenames: Rename[] = [];
  private readonly phases = new Map<SheetPhase, SheetStep[]>();
  private readonly nameless = new Set<string>();
  private lacksProtection = false;
  readonly revokePhase: SheetPhase;

  constructor(
    readonly change: Change,
    readonly remarks: Remarks,
    private readonly names: SheetNames,
  ) {
    this.revokePhase = revokesFirst(change) ? 'shut' : 'revoke';
  }

  /** The version by whose names things go in a phase. */
  at(phase: SheetPhase): Scenario {
    const isBefore = (other: SheetPhase): boolean => PHASES.indexOf(phase) < PHASES.indexOf(other);
    if (isBefore('makeRoom')) return this.names.atFirst;
    return isBefore('move') ? this.names.midway : this.change.after;
  }

  add(phase: SheetPhase, subject: Entity, statement: string): void {
    this.remarks.touch(subject);
    addTo(this.phases, phase, { entity: subject, text: statement });
  }

  hold(phase: SheetPhase, subject: Entity, doubt: Doubt, statements: readonly string[] = []): void {
    addTo(this.phases, phase, { entity: subject, text: this.remarks.hold(subject, doubt, statements) });
  }

  addUnless(
    doubt: Doubt | false | undefined,
    phase: SheetPhase,
    subject: Entity,
    statements: readonly string[],
  ): void {
    if (doubt && statements.length > 0) this.hold(phase, subject, doubt, statements);
    else for (const statement of statements) this.add(phase, subject, statement);
  }

  /** As `addUnless`, for statements that take access away. */
  revokeUnless(
    doubt: Doubt | false,
    phase: SheetPhase,
    subject: Entity,
    statements: readonly string[],
  ): void {
    if (doubt && statements.length > 0) this.remarks.keepAccess(subject);
    this.addUnless(doubt, phase, subject, statements);
  }

  /** For a filter, mask or policy that should be set. The script's grants must not run without it. */
  holdProtection(subject: Entity, doubt: Doubt, statements?: readonly string[]): void {
    this.lacksProtection = true;
    this.hold('protect', subject, doubt, statements);
  }

  /** For what Databricks has no SQL for. */
  addForGrantlab(phase: SheetPhase, subject: Entity, what: string, statement: string): void {
    this.remarks.omit(what, subject);
    addTo(this.phases, phase, { entity: subject, text: directive(statement) });
  }

  readonly login = (id: Id): string => {
    const principal = this.change.entity(id);
    if (lacksLogin(principal)) this.nameless.add(loginText(principal));
    return loginText(principal);
  };

  readonly principal = (id: Id): string => quotePrincipal(this.login(id));

  private inOrder(phase: SheetPhase): SheetStep[] {
    const { change, phases } = this;
    const steps = phases.get(phase) ?? [];
    if (phase === 'shut' || phase === 'revoke') return innermostFirst(change, steps);
    if (phase === 'resign') return [];
    // What was built last is the first to change hands or be taken down.
    if (phase === 'own')
      return innermostFirst(change, [...(phases.get('resign') ?? []), ...steps.toReversed()]);
    return phase.startsWith('drop') ? steps.toReversed() : steps;
  }

  statements(): string[] {
    const statements = PHASES.flatMap((phase) =>
      phase === 'rename'
        ? [this.renames, this.columnRenames].flatMap(inWorkingOrder)
        : this.inOrder(phase).map(({ text }) => text),
    );
    const live = statements.filter((statement) => !statement.startsWith('--'));
    const asks =
      this.nameless.size > 0 && live.some((each) => each.includes(applicationIdVariable('').slice(0, -1)));
    const exposes = this.lacksProtection && live.some((each) => /^GRANT |^ALTER SHARE .* ADD /s.test(each));
    // Strings escape this, and a name cannot.
    const hasPlaceholder = live.some((each) => each.includes('${'));
    return [
      ...(hasPlaceholder
        ? [stop('Databricks would replace ${...} in a name below. Use the CLI for it')]
        : []),
      ...(asks ? [stop(`Replace ${abridged([...this.nameless], MOST_NAMED)} below`)] : []),
      ...(exposes ? [stop('Write the filters, masks and policies that are left for you below')] : []),
      ...statements,
    ];
  }
}
