import { describe, expect, test } from 'vitest';
import { cliText } from '../../../src/formats/scripts/cli/script';
import { scriptText } from '../../../src/formats/scripts/sql/script';
import { terraformText } from '../../../src/formats/scripts/terraform/script';
import { ACCOUNT } from '../../../src/model/entity';
import type { Scenario } from '../../../src/model/scenario';
import { hasFailed } from '../../../src/sql/run/outcome';
import { run } from '../../sql/support';
import { Dice, seeds } from '../../support/random-scenario';
import { edited, factsOf, partlyKnown, realEstate } from './estates';
import { runCli } from './fake-api';
import { applyTerraform } from './terraform-apply';
import { cliBetween, sqlBetween, terraformBetween } from './written';

/** Through the console, in each metastore that the script names. It stops at the first error. */
function runSql(estate: Scenario, script: string) {
  const [first, ...named] = script.split(/^-- In ((?:metastore|workspace) \w+):$/m);
  const parts = ['', first, ...named];
  for (let at = 0; at < parts.length; at += 2) {
    const [[type, name], text] = [parts[at].split(' '), parts[at + 1]];
    const place = (each) => (each === type ? estate.child(ACCOUNT, each, name)?.id : estate.idsOf(each)[0]);
    const [metastore, workspace] = [place('metastore'), place('workspace')];
    const ran = run(estate, text, undefined, metastore, workspace);
    const failed = ran.outcomes.find((outcome) => hasFailed(outcome) || outcome.sql.includes('raise_error'));
    if (failed)
      return {
        estate: run(estate, text.slice(0, text.indexOf(failed.sql)), undefined, metastore, workspace)
          .scenario,
        failure: `${failed.sql} ${failed.message}`,
      };
    estate = ran.scenario;
  }
  return { estate };
}

/** Each takes the real estate, the scripts that have run on it and the estate after all but the last. */
const LANGUAGES = [
  {
    language: 'SQL',
    write: sqlBetween,
    text: scriptText,
    apply: (_, scripts, now) => runSql(now, scriptText(scripts.at(-1))),
  },
  {
    language: 'CLI',
    write: cliBetween,
    text: cliText,
    apply: (_, scripts, now) => runCli(now, cliText(scripts.at(-1))),
  },
  { language: 'Terraform', write: terraformBetween, text: terraformText, apply: applyTerraform },
];

const minus = (facts: Iterable<string>, others: Set<string>) =>
  [...facts].filter((fact) => !others.has(fact));
const slotOf = (fact: string) => fact.slice(0, fact.lastIndexOf(' | '));
/** Changes to code that the script does not hold are in words, which only a person can follow. */
const isWhole = ({ heldBack, notCarried, statements }) =>
  heldBack === 0 &&
  notCarried.every((sentence) => /^The (real|columns|files)/.test(sentence)) &&
  !statements.some((statement) => /^# (In|Delete) the /.test(statement));
/** The one value that a change sets on purpose, whatever was there. */
const SET_OUTRIGHT = / \| (owner|admin|tag \w+|level .*|bound .*|role .*)$/;

describe.each(LANGUAGES)('$language', ({ language, write, text, apply }) => {
  test.each([
    ['all', false],
    ['part', true],
  ])(
    'makes the intended change and no other, and its rollback restores, where %s of the estate is known',
    async (_, isPartial) => {
      const tally = { restored: 0, held: 0 };
      for (const seed of seeds(6)) {
        const [real, dice] = [realEstate(seed), new Dice(seed)];
        // The reader takes code that creates no metastore to be about one.
        if (language === 'Terraform' && real.idsOf('metastore').length > 1) continue;
        const known = isPartial ? partlyKnown(real, dice) : real;
        const [actual, before] = [factsOf(real), factsOf(known)];
        for (let count = 0; count < 40; count++) {
          const after = edited(known, real, dice);
          const script = write(known, after);
          if (
            script.statements.length === 0 ||
            script.notCarried.some((sentence) => sentence.includes('moving'))
          )
            continue;
          const where = `seed ${seed}, change ${count}\n${text(script)}\n${text(script.rollback)}`;
          const intended = factsOf(after);
          const [gains, losses] = [minus(intended, before), minus(before, intended)];
          const slots = new Set([...gains, ...losses].map(slotOf));
          const isAsked = (fact: string) => slots.has(slotOf(fact));

          const there = await apply(real, [script], real);
          const result = factsOf(there.estate);
          const replaced = minus(actual, result).filter((fact) => !losses.includes(fact));
          expect(
            minus(result, actual).filter((fact) => !isAsked(fact)),
            where,
          ).toEqual([]);
          const isSetOutright = (fact: string) => isAsked(fact) && SET_OUTRIGHT.test(slotOf(fact));
          expect(
            replaced.filter((fact) => !isSetOutright(fact)),
            where,
          ).toEqual([]);
          if (!isPartial && isWhole(script)) expect(there.failure, where).toBeUndefined();
          if (there.failure) continue;
          if (isWhole(script)) {
            const reached = new Set([...result].map(slotOf));
            expect(
              isPartial ? gains.filter((fact) => !reached.has(slotOf(fact))) : minus(gains, result),
              where,
            ).toEqual([]);
            expect(
              losses.filter((fact) => result.has(fact)),
              where,
            ).toEqual([]);
          }

          const back = await apply(real, [script, script.rollback], there.estate);
          const end = factsOf(back.estate);
          expect(minus(minus(end, actual), result), where).toEqual([]);
          expect(
            minus(actual, end).filter((fact) => result.has(fact)),
            where,
          ).toEqual([]);
          if (script.heldBack + script.rollback.heldBack > 0) tally.held++;
          if (!isWhole(script) || !isWhole(script.rollback)) continue;
          expect([back.failure, minus(end, actual), minus(actual, end)], where).toEqual([undefined, [], []]);
          tally.restored++;
        }
      }
      expect(tally.restored).toBeGreaterThan(isPartial ? 10 : 12);
      expect(tally.held).toBeGreaterThan(isPartial ? 10 : -1);
    },
  );
});
