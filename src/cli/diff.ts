import { parseArgs } from 'node:util';
import { resolveFilter } from '../analysis/diff/filter';
import { sharesCaveats } from '../analysis/diff/unlisted-shares';
import { writeText } from '../analysis/review/changed-write';
import { Review } from '../analysis/review/review';
import { summaryOf } from '../analysis/review/summary';
import { lossesText } from '../analysis/usage/losses';
import { Engine } from '../engine/engine';
import { diffCsv } from '../formats/diff-csv';
import {
  breakageSentence,
  breakageText,
  reviewComment,
  reviewJson,
  reviewLines,
  unseenText,
} from '../formats/reports/review';
import { withGuardrails } from '../model/guardrails';
import { Refusal } from '../model/refusal';
import { finished } from '../model/work';
import { SIDE_OPTIONS, versionsIn } from './diff-sides';
import { GUARDRAILS_HELP, GUARDRAILS_OPTION, guardrailsIn } from './guardrail-files';
import { IMPORT_OPTIONS_HELP } from './import-inputs';
import { warn } from './output';
import { argumentsIn } from './question-options';
import { FORMAT_HELP, FORMAT_OPTION, formatIn, printCsv, printReport } from './reporting';
import { readUsageFiles, refuseUnmatched } from './usage-files';

export const HELP = `Usage: grantlab diff BEFORE AFTER
       grantlab diff PLAN

Shows who gains and who loses access between two scenario files, snapshots or folders of code, or by a
Terraform plan (terraform show -json). It asks every action that needs no argument, in every workspace,
without compute, unless the options say otherwise.

Options:
  --who NAME              Only this principal, or the members of this group
  --action NAME           Only this action, or kind: see, read, run, write, create or manage
  --object REF            Only this object and what is inside it, such as catalog:sales
  --tag TAG               Only what is tagged so, such as pii or pii=email, and all that carries its data
  --via COMPUTE           On this compute: cluster:NAME, warehouse:NAME or serverless
  --with KEY=VALUE        An argument of the action, such as privilege=SELECT; may be repeated
  --csv                   One row for each answer that differs: change,who,action,object,workspace
  --usage FILE            Say who used the access that is lost. --csv gains count,last_seen, and losing
                          it counts as breakage; may be repeated
  --used                  Only lost access that the usage shows in use
${GUARDRAILS_HELP}
  --fail-on any|breakage  With breakage, only what newly breaks fails: a guardrail, check, view, job,
                          dashboard or share, or a change to access that cannot be followed. Other rows in a
                          known table do not. Filters do not narrow it
${FORMAT_HELP}; markdown is a pull-request comment

For a plan or code:
  --estate FILE           A scenario, snapshot or export that says what they do not; may be repeated
${IMPORT_OPTIONS_HELP}
Exits with 1 if there is a difference (or breakage, if chosen), 0 if not, and 2 if a file is invalid.`;

const OPTIONS = {
  ...SIDE_OPTIONS,
  ...FORMAT_OPTION,
  ...GUARDRAILS_OPTION,
  who: { type: 'string' },
  action: { type: 'string' },
  object: { type: 'string' },
  tag: { type: 'string' },
  via: { type: 'string' },
  with: { type: 'string', multiple: true },
  csv: { type: 'boolean' },
  usage: { type: 'string', multiple: true },
  used: { type: 'boolean' },
  'fail-on': { type: 'string', default: 'any' },
} as const;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const [format, isGate] = [formatIn(values), values['fail-on'] === 'breakage'];
  if (!isGate && values['fail-on'] !== 'any')
    throw new Refusal(`--fail-on takes any or breakage, but was given "${values['fail-on']}".`);
  if (values.used && !values.usage) throw new Refusal('--used needs --usage FILE.');
  const usage = values.usage && (await readUsageFiles(values.usage));
  const guardrails = await guardrailsIn(values.guardrails);
  const { versions, unseen, writes = [], byHand } = await versionsIn(positionals, values);
  const [before, after] = withGuardrails(versions, guardrails).map((version) => new Engine(version)) as [
    Engine,
    Engine,
  ];
  const filter = resolveFilter(...versions, { ...values, with: argumentsIn(values.with) });
  const review = finished(
    Review.of({ before, after, filter, unseen, writes, usage, isOnlyUsed: values.used }),
  );
  if (review.used) refuseUnmatched(review.used.records);
  const tellsBreakage = isGate || format !== 'text' || !(values.csv || review.isNarrowed);
  const breakages = finished(tellsBreakage ? review.breakages() : review.brokenGuardrails());
  const status = Number(review.fails(breakages, isGate));

  if (values.csv) {
    warn(
      new Set([
        ...review.difference.otherChanges.map(({ text }) => text),
        ...sharesCaveats(versions, review.difference.lines),
        ...unseen.map(unseenText),
        ...writes.map(writeText),
        ...breakages.flatMap((each) => (each.kind === 'used' ? [] : breakageSentence(each))),
      ]),
    );
    const { used } = review;
    if (used?.records.strayCount) warn([lossesText(used), ...used.doubts.map(({ text }) => text)]);
    return printCsv(diffCsv(before, after, review.difference, used), {
      status,
      about: after.scenario,
    });
  }
  const summary = finished(summaryOf(review, breakages, format !== 'text'));
  const report = { ...summary, byHand: review.isNarrowed ? [] : byHand };
  return printReport(format, {
    status,
    about: after.scenario,
    json: () => reviewJson(report, review.proposed),
    blocks: () => (format === 'text' ? reviewLines(report, isGate) : reviewComment(report)),
    tally: isGate && format === 'text' ? breakageText(report) : undefined,
  });
}
