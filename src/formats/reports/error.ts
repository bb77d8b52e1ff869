import { Engine } from '../../engine/engine';
import type { Lack } from '../../engine/explain/decision';
import { actionWords } from '../../model/action-words';
import { Editor } from '../../model/editor';
import { IS_OWNER } from '../../model/levels';
import { Scenario } from '../../model/scenario';
import { TYPES } from '../../model/types';
import type { Work } from '../../model/work';
import { explainError, type ExplainedRefusal, type OfferedQuestion } from '../../sql/errors/explain-error';
import { allRefusalsIn } from '../../sql/errors/further-refusals';
import type { Recognised } from '../../sql/errors/recognise';
import { sketchOf } from '../../sql/errors/sketch';
import { unreadIn } from '../../sql/errors/wrappers';
import { itemsOf, type Block, type ListItem } from '../document/blocks';
import { answerBlocks, answerJson, answerReport, type AnswerReport } from './answer';

interface RefusalReport {
  readonly error?: ExplainedRefusal;
  /** The likeliest question that the estate refuses. */
  readonly answer?: AnswerReport;
  /** With no estate: the right that is reported, and all that would be checked after it. */
  readonly askFor: readonly string[];
}

export interface ErrorReport extends RefusalReport {
  readonly further: readonly RefusalReport[];
  readonly limits: readonly string[];
}

const NOT_RECOGNISED =
  'No access error was recognised. Include the line that says what is missing, such as “User does not have …”.';

function rightsToAskFor(message: Recognised | undefined): string[] {
  const sketch = message?.name === undefined ? undefined : sketchOf(message);
  if (!sketch || message?.wording.cause !== 'right') return [];
  const lacksIn = (scenario: Scenario): readonly Lack[] => {
    const engine = new Engine(scenario);
    return engine.explain(engine.resolve(sketch.question)).missing;
  };
  const textOf = ({ who, right, on, text }: Lack): string => {
    if (right !== IS_OWNER) return text;
    // An object has one owner, so ask for that only where managing it is not enough.
    const editor = new Editor(sketch.scenario);
    editor.give(on.id, 'acl', who.id, 'CAN MANAGE');
    const stays = lacksIn(editor.scenario).some((lack) => lack.text === text);
    return stays ? text : text.replace(IS_OWNER, 'CAN MANAGE');
  };
  // What the sketch had to make up is nothing to ask for.
  return lacksIn(sketch.scenario)
    .filter(({ on }) => on.name === message.name || message.mentions.has(on.name))
    .map(textOf);
}

export function* errorReport(
  estate: Scenario | undefined,
  pasted: string,
  chosen: { who?: string; workspace?: string },
): Work<ErrorReport> {
  const engine = new Engine(estate ?? Scenario.empty());
  const refusals = allRefusalsIn(pasted);
  const error = explainError(engine, pasted, chosen, refusals);
  if (!error) return { askFor: [], further: [], limits: unreadIn(pasted) };
  const reports: RefusalReport[] = [];
  for (const [at, each] of [error, ...error.further].entries())
    reports.push(estate ? yield* decided(engine, each) : withoutEstate(each, refusals.found[at]));
  return { askFor: [], ...reports[0], further: reports.slice(1), limits: error.limits };
}

const withoutEstate = (error: ExplainedRefusal, message: Recognised | undefined): RefusalReport => ({
  error: { ...error, who: message?.who, questions: [], notes: [] },
  askFor: rightsToAskFor(message),
});

function* decided(engine: Engine, error: ExplainedRefusal): Work<RefusalReport> {
  const { who, object, ...rest } = error.questions.find(({ result }) => result === 'deny')?.question ?? {};
  const question = who && object && 'action' in rest && engine.resolve({ ...rest, who, object });
  return { error, answer: question ? yield* answerReport(engine, question) : undefined, askFor: [] };
}

const questionItem = ({
  question: { who, action, object, workspace },
  result,
  runsAs,
}: OfferedQuestion): ListItem => ({
  label: result,
  text: [who, actionWords(action), object, workspace && `in ${workspace}`, runsAs && `as ${runsAs}`]
    .filter(Boolean)
    .join(' '),
});

function refusalBlocks({ error, answer, askFor }: RefusalReport): Block[] {
  if (!error) return [NOT_RECOGNISED];
  const { matched, meaning, modelled, type, isTypeGuessed, name, right, who, notes, questions, runs } = error;
  const object = [type && `${isTypeGuessed ? 'probably ' : ''}${TYPES[type].label}`, name]
    .filter(Boolean)
    .join(' ');
  const facts = Object.entries({ Message: matched, Who: who, Lacks: right, Object: object });
  const isAllowed = questions.length > 0 && questions.every(({ result }) => result === 'allow');
  return [
    modelled ? meaning : { lead: 'No grant helps.', text: meaning },
    { items: facts.flatMap(([label, text]) => (text ? { text: `${label}: ${text}` } : [])) },
    ...notes,
    { heading: 'Ask for', blocks: [{ items: itemsOf(askFor) }] },
    { heading: 'What may have been tried', blocks: [{ items: [...questions, ...runs].map(questionItem) }] },
    questions.length > 0 && !who ? 'Say who got the error with --who, to have these decided.' : undefined,
    isAllowed ? 'This estate allows it, so the real one differs, or someone else got the error.' : undefined,
    ...(answer ? answerBlocks(answer) : []),
  ];
}

export function errorBlocks(report: ErrorReport): Block[] {
  const { further, limits } = report;
  return [
    ...refusalBlocks(report),
    ...further.map((each, at) => ({
      heading: `Refusal ${at + 2} of ${further.length + 1}`,
      blocks: refusalBlocks(each),
    })),
    ...limits,
  ];
}

const questionJson = ({ question, result, runsAs }: OfferedQuestion): object => ({
  ...question,
  runsAs,
  result: result ?? null,
});

const refusalJson = ({ error, answer, askFor }: RefusalReport): object => ({
  recognised: error !== undefined,
  meaning: error?.meaning ?? null,
  modelled: error?.modelled ?? false,
  type: error?.type ?? null,
  ...(error && {
    inferred: error.inferred || error.isTypeGuessed,
    matched: error.matched,
    name: error.name ?? null,
    right: error.right ?? null,
    who: error.who ?? null,
    workspace: error.workspace ?? error.questions[0]?.question.workspace ?? null,
    notes: error.notes,
    askFor,
    questions: [...error.questions, ...error.runs].map(questionJson),
    answer: answer ? answerJson(answer) : null,
  }),
});

export const errorJson = (report: ErrorReport): object => ({
  ...refusalJson(report),
  ...(report.further.length > 0 && { further: report.further.map(refusalJson) }),
  ...(report.limits.length > 0 && { limits: report.limits }),
});
