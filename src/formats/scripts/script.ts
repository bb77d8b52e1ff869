import type { Entity, Id } from '../../model/entity';
import { addTo, cached } from '../../model/maps';
import { fullName } from '../../model/names';
import { TYPES } from '../../model/types';
import { abridged } from '../../model/wording';
import type { Work } from '../../model/work';
import type { Change } from './change';
import { liftedBy } from './lifted';
import { managerWarnings } from './managers';
import { guardedBy, waysInto } from './ways-in';

export interface Script {
  /** In the order in which they must run. Comments are among them. */
  readonly statements: readonly string[];
  /** Sentences: what has to be done some other way. */
  readonly notCarried: readonly string[];
  /** Sentences: what will undo it. */
  readonly warnings: readonly string[];
  /** How many steps wait for something to be looked up. */
  readonly heldBack: number;
  /** The commands that look those things up. */
  readonly lookUps: readonly string[];
  /** What the script does not rename or delete, though the change gives its name to something else. */
  readonly inTheWay: readonly string[];
  /** What it lifts a protection from, though it leaves a revoke undone. */
  readonly laidOpen: readonly string[];
}

export interface ScriptWithRollback extends Script {
  readonly rollback: Script;
}

/** Why a step is not written as a live statement. */
export interface Doubt {
  readonly why: string;
  readonly lookUp?: string;
}

/** The reasons that every language shares. */
export const DOUBTS = {
  heldBefore: 'This may have been there before the change.',
  earlierValue: 'What was there before the change is not known.',
  existedBefore: 'It may have existed before the change.',
  sweeps: 'Revoking ALL PRIVILEGES also takes separate grants, and not all of those are known.',
  policy: 'Not all of this policy is known, so it could not be written again.',
  offer: 'The partitions and alias under which it is shared are not known.',
} as const;

/** Added to a name while its object waits for another to move out of the way. */
export const SPARE_SUFFIX = '_renaming';

/** How a language writes a sentence, and a line of its own code, so that neither runs. */
export interface Comments {
  readonly tool: string;
  sentence(text: string): string;
  code(text: string): string;
}

/** How many entities a writer takes between two pauses. */
export const SLICE = 500;

const MOST_NAMED = 5;

/** Gathers what a script has to say besides its statements. A thousand notebooks left out are one sentence. */
export class Remarks {
  private readonly omitted = new Map<string, string[]>();
  private readonly touched = new Set<Id>();
  private readonly lookUps = new Set<string>();
  private readonly exposed: string[] = [];
  private readonly inTheWay: string[] = [];
  private readonly keptOn = new Set<Entity>();
  private heldBack = 0;

  constructor(
    private readonly change: Change,
    private readonly comments: Comments,
  ) {}

  /** Notes that someone keeps access to this, which the change takes away. */
  keepAccess(subject: Entity): void {
    this.keptOn.add(subject);
  }

  omit(what: string, subject: Entity | string): void {
    addTo(this.omitted, what, typeof subject === 'string' ? subject : this.change.described(subject));
  }

  /** What is created cannot name what is not there, so it will work where the scenario's fails. */
  omitGone(created: Entity): void {
    if (created.gone?.length) this.omit('What is deleted and still needed by', created);
  }

  /** Omits a deletion, so that the old name stays taken. */
  leaveNamed(what: string, subject: Entity): void {
    this.omit(what, subject);
    this.keepName(subject);
  }

  /** Omits a rename or a move. The statements go by the new name. */
  leaveRename(subject: Entity): void {
    const { before, after } = this.change;
    const [was, is] = [before.get(subject.id), after.get(subject.id)];
    const [from, to] = [fullName(before, was), fullName(after, is)];
    const place = from === to ? this.change.described(after.get(is.parent)) : to;
    this.omit('Renaming or moving, to be done first:', `${TYPES[is.type].label} ${from} to ${place}`);
    this.keepName(subject);
  }

  keepName(subject: Entity): void {
    const { before, after } = this.change;
    const { id, parent, type, name } = before.get(subject.id);
    if (type !== 'task' && after.namesakes(parent, type, name).some((other) => other.id !== id))
      this.inTheWay.push(`${TYPES[type].label} ${fullName(before, before.get(id))}`);
  }

  /** Notes a filter, mask or policy that the script leaves out, though it may grant access to what that protects. */
  leaveUnprotected(subject: Entity): void {
    if (subject.kind === 'grant') return;
    this.exposed.push(
      this.change.described(subject.type === 'policy' ? this.change.entity(subject.parent) : subject),
    );
  }

  /** Notes that the script changes this entity behind the back of whatever manages it. */
  touch({ id }: Entity): void {
    this.touched.add(id);
  }

  /** The comment that stands in place of a step. `statements` are given only if they are right once checked. */
  hold(subject: Entity, { why, lookUp }: Doubt, statements: readonly string[] = []): string {
    const { sentence, code } = this.comments;
    this.heldBack++;
    if (lookUp) this.lookUps.add(lookUp);
    return [
      sentence(`Left for you, on ${this.change.described(subject)}. ${why}`),
      ...(lookUp ? [sentence('Look it up with:'), code(lookUp)] : []),
      ...(statements.length > 0 ? [sentence('If it is safe, run:'), ...statements.map(code)] : []),
    ].join('\n');
  }

  script(statements: readonly string[]): Script {
    const exposure = `This does not protect ${abridged(this.exposed, MOST_NAMED)}. Set filters, masks and policies with SQL before anyone gets access.`;
    return {
      statements,
      notCarried: [...this.omitted].map(([what, names]) => `${what} ${abridged(names, MOST_NAMED)}.`),
      warnings: [
        ...managerWarnings(this.change, this.touched),
        ...(this.exposed.length > 0 ? [exposure] : []),
      ],
      heldBack: this.heldBack,
      lookUps: [...this.lookUps],
      inTheWay: this.inTheWay,
      laidOpen: this.laidOpen().map((entity) => this.change.described(entity)),
    };
  }

  private laidOpen(): Entity[] {
    const { change, keptOn, touched } = this;
    const isOpen = new Map<Id, boolean>();
    return (keptOn.size > 0 ? liftedBy(change) : []).filter((lifted) => {
      const id = guardedBy(lifted);
      return (
        touched.has(lifted.id) && cached(isOpen, id, () => [...keptOn].some(waysInto(change.home(id), id)))
      );
    });
  }
}

/** Statements go by name, so until a name has changed hands they would reach the wrong thing. */
function whyNoneMayRun(inTheWay: readonly string[], { laidOpen }: Script): string | undefined {
  if (inTheWay.length > 0)
    return `This uses the name of ${abridged(inTheWay, MOST_NAMED)} for something else. Once the names are as intended, run:`;
  return laidOpen.length > 0
    ? `Changing ${abridged(laidOpen, MOST_NAMED)} may show hidden data to those who are to lose access. Once the revokes below are settled, run:`
    : undefined;
}

function heldWhile(inTheWay: readonly string[], script: Script, { sentence, code }: Comments): Script {
  const why = whyNoneMayRun(inTheWay, script);
  if (!why || script.statements.length === 0) return script;
  const lines = script.statements.flatMap((statement) => statement.split('\n')).map(code);
  return {
    ...script,
    statements: [[sentence(`Left for you. ${why}`), ...lines].join('\n')],
    heldBack: script.heldBack + 1,
  };
}

/** A change and the script that undoes it. What the rollback needs to know can be looked up only beforehand. */
export function* withRollback(
  change: Change,
  comments: Comments,
  write: (change: Change) => Work<Script>,
): Work<ScriptWithRollback> {
  const { sentence, code } = comments;
  const [there, back] = [yield* write(change), yield* write(change.rollback())];
  const script = heldWhile(there.inTheWay, there, comments);
  const rollback = heldWhile(back.inTheWay.length > 0 ? back.inTheWay : there.inTheWay, back, comments);
  const needed = rollback.lookUps.filter((lookUp) => !script.lookUps.includes(lookUp));
  if (needed.length === 0 || script.statements.length === 0) return { ...script, rollback };
  const first = [sentence('First keep the output of this, which a rollback needs:'), ...needed.map(code)];
  return { ...script, statements: [first.join('\n'), ...script.statements], rollback };
}

/** The comments at the top of a script. */
export function heading({ notCarried, warnings }: Script, { tool, sentence }: Comments): string {
  const omissions =
    notCarried.length > 0 ? [`${tool} cannot carry:`, ...notCarried.map((s) => `- ${s}`)] : [];
  return [...warnings, ...omissions].map(sentence).join('\n');
}

export const paragraphs = (...texts: readonly (string | undefined)[]): string =>
  `${texts.filter(Boolean).join('\n\n')}\n`;
