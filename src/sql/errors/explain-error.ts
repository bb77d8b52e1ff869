import type { Engine } from '../../engine/engine';
import type { EntityType, Result } from '../../model/entity';
import { ACCOUNT_PRINCIPALS } from '../../model/fields';
import { typeWord } from '../../model/hive';
import { principalName } from '../../model/names';
import type { QuestionText } from '../../model/question';
import { orRefusal, Refusal } from '../../model/refusal';
import { resolve, splitReference } from '../../model/resolve';
import { allRefusalsIn } from './further-refusals';
import { likeliestType } from './likeliest-type';
import { likeliestFirst, workspaceFor } from './place';
import {
  elsewhereText,
  MOST_QUESTIONS,
  readError,
  type ErrorReading,
  type PartialQuestion,
} from './read-error';
import type { Recognised } from './recognise';
import { callerIn, sketchOf } from './sketch';
import { unreadIn } from './wrappers';

export interface OfferedQuestion {
  readonly question: PartialQuestion;
  readonly object?: { readonly type: EntityType; readonly name: string };
  /** Absent while the question has gaps. */
  readonly result?: Result;
  /** For a job, pipeline or app. */
  readonly runsAs?: string;
}

export interface ExplainedRefusal extends Pick<ErrorReading, 'matched' | 'meaning' | 'who' | 'notes'> {
  /** False where no grant helps. */
  readonly modelled: boolean;
  /** Whether it was worked out from the nouns and ids of an unknown wording. */
  readonly inferred: boolean;
  /** As files write it. Absent where it could be one of several. */
  readonly type?: EntityType;
  /** The type is only hinted at, as by the name `TeamCluster`. */
  readonly isTypeGuessed: boolean;
  readonly name?: string;
  /** The privilege, or the levels of which one would do. */
  readonly right?: string;
  /** Set where the user has to choose among several. */
  readonly workspace?: string;
  readonly runs: readonly OfferedQuestion[];
  readonly questions: readonly OfferedQuestion[];
  /** All that the failed query does and other refusals are about, with this scenario's answers, for one fix. */
  readonly query: readonly { readonly question: QuestionText; readonly result: Result }[];
  /** Set if a new scenario can be built from it. */
  readonly sketch?: {
    readonly who?: string;
    /** It names only a catalog or schema. */
    readonly wantsTable: boolean;
    /** Those to choose from, where the message fits several. */
    readonly types: readonly EntityType[];
  };
}

/** The clearest refusal in a text, and the others. */
export interface ExplainedError extends ExplainedRefusal {
  readonly further: readonly ExplainedRefusal[];
  /** What of the text is not explained. */
  readonly limits: readonly string[];
}

interface ErrorChoices {
  readonly who?: string;
  readonly workspace?: string;
}

const MOST_RUNS = 4;

function sketchOffer(message: Recognised): ExplainedRefusal['sketch'] {
  const built = message.types.flatMap((type) => {
    const question = sketchOf(message, { type })?.question;
    return question ? { type, question } : [];
  });
  const first = built[0]?.question;
  return (
    first && {
      who: callerIn(message),
      wantsTable: first.action === 'describe' && /^(catalog|schema):/.test(first.object),
      types: message.types.length > 1 ? built.map(({ type }) => type) : [],
    }
  );
}

function typeOf(
  message: Recognised,
  reading: ErrorReading,
): Pick<ExplainedRefusal, 'type' | 'isTypeGuessed'> {
  const { types } = message;
  const sure = message.wording.about ?? reading.type ?? (types.length === 1 ? types[0] : undefined);
  const type = sure ? typeWord(sure) : likeliestType(message);
  return { type, isTypeGuessed: !sure && type !== undefined };
}

/** The likeliest question behind each refusal, and the rest of the query. A name in another refusal is no part of that. */
function allTried(refusals: readonly ExplainedRefusal[]): ExplainedRefusal['query'] {
  const own = refusals.flatMap(({ questions }) => {
    const { question, result } = questions.find((each) => each.result === 'deny') ?? questions[0] ?? {};
    return result ? { question: question as QuestionText, result } : [];
  });
  const refused = new Set(own.map(({ question }) => question.object));
  const rest = (refusals[0]?.query ?? []).filter(({ question }) => !refused.has(question.object));
  return [...new Map([...own, ...rest].map((each) => [JSON.stringify(each.question), each])).values()];
}

export function explainError(
  engine: Engine,
  pasted: string,
  chosen: ErrorChoices,
  { found, hasMore } = allRefusalsIn(pasted),
): ExplainedError | undefined {
  const [first, ...further] = found.map((message) => explainRefusal(engine, message, chosen));
  const more = hasMore ? ['The text has still more refusals. Paste those by themselves.'] : [];
  return (
    first && {
      ...first,
      query: further.length > 0 ? allTried([first, ...further]) : first.query,
      further,
      limits: [...more, ...unreadIn(pasted)],
    }
  );
}

function explainRefusal(engine: Engine, message: Recognised, chosen: ErrorChoices): ExplainedRefusal {
  const { scenario } = engine;
  const reading = readError(scenario, message);
  const who =
    chosen.who === undefined
      ? reading.who
      : principalName(scenario, resolve(scenario, chosen.who, ACCOUNT_PRINCIPALS, {}));
  const open = scenario.idsOf('workspace').length > 1 && reading.questions.find((each) => !each.workspace);
  const workspace = open
    ? (chosen.workspace ?? workspaceFor(engine, message, { who, ...open })?.name)
    : undefined;
  const offered = (partial: PartialQuestion): OfferedQuestion => {
    const question = { who, workspace, ...partial };
    const { type, name } = splitReference(question.object ?? '');
    const result =
      question.who && question.object
        ? orRefusal(() => engine.verdict(engine.resolve(question as QuestionText)))
        : undefined;
    return {
      question,
      object: type && { type, name },
      result: result instanceof Refusal ? undefined : result,
    };
  };
  const runs = reading.runs
    .filter(({ runsAs }) => reading.who === undefined || runsAs === reading.who)
    .map(({ question, runsAs }) => ({ ...offered(question), runsAs }))
    .sort((a, b) => Number(a.result === 'allow') - Number(b.result === 'allow'))
    .slice(0, MOST_RUNS);
  const questions = likeliestFirst(engine, message, reading.questions, { ...chosen, who })
    .slice(0, MOST_QUESTIONS)
    .map(offered);
  const { via, workspace: there = workspace } = questions[0]?.question ?? {};
  const query = reading.query
    // A query runs in one workspace, though each may have a Hive table of that name.
    .filter((each) => !each.workspace || !there || each.workspace === there)
    .map((each) => offered({ ...(via && { via, workspace: there }), ...each }))
    .flatMap(({ question, result }) => (result ? { question: question as QuestionText, result } : []));
  // Of the objects that it could be, those that refuse come first.
  if (
    !reading.type &&
    questions.every(({ question }) => question.workspace === questions[0]?.question.workspace)
  )
    questions.sort((a, b) => Number(b.result === 'deny') - Number(a.result === 'deny'));
  const homes = questions.map(({ question }) => question.workspace);
  const overruled = chosen.workspace !== undefined && !homes.includes(chosen.workspace) && homes[0];
  return {
    ...reading,
    notes: [
      ...reading.notes,
      ...(overruled ? [elsewhereText(`Workspace ${chosen.workspace} was chosen`, overruled)] : []),
    ],
    ...typeOf(message, reading),
    modelled: !message.wording.isOutside,
    inferred: message.wording.isInferred ?? false,
    name: message.name,
    right: message.level ?? (message.privilege || undefined),
    query,
    who,
    workspace,
    runs,
    questions,
    sketch: sketchOffer(message),
  };
}
