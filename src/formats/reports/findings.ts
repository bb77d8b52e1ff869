import type { Findings } from '../../analysis/findings/find-all';
import { FINDING_KINDS, SEVERITY_ORDER, type Finding } from '../../analysis/findings/finding';
import { findingRow } from '../../analysis/findings/rows';
import type { Scenario } from '../../model/scenario';
import { counted, formatCount } from '../../model/wording';
import type { Block, ListItem } from '../document/blocks';
import { refOf } from './json';

const MOST_OF_A_KIND = 300;

/** A reason is not said again for the findings that follow. */
function* findingItems(findings: readonly Finding[]): Generator<ListItem, void> {
  let last: string | undefined;
  for (const finding of findings) {
    const { title, reason } = finding.describe();
    yield { text: title, details: reason === last ? [] : [{ text: reason }] };
    last = reason;
  }
}

export const findingsBlocks = (findings: Findings): Block[] =>
  [...findings].map(([kind, found]) => {
    const { title, severity } = FINDING_KINDS[kind];
    const more = found.length - MOST_OF_A_KIND;
    return {
      heading: `${title} (${formatCount(found.length)}, ${severity})`,
      isFolded: severity === 'low',
      blocks: [
        { items: findingItems(found.slice(0, MOST_OF_A_KIND)) },
        more > 0 ? `And ${formatCount(more)} more. --format json lists them all.` : undefined,
      ],
    };
  });

/** "5 findings: 2 high, 3 low". */
export function findingsTally(findings: Findings): string {
  const counts = SEVERITY_ORDER.map((severity) =>
    [...findings].reduce(
      (sum, [kind, { length }]) => sum + (FINDING_KINDS[kind].severity === severity ? length : 0),
      0,
    ),
  );
  const parts = counts.flatMap((count, at) =>
    count > 0 ? `${formatCount(count)} ${SEVERITY_ORDER[at]}` : [],
  );
  const total = counts.reduce((sum, count) => sum + count);
  return total > 0 ? `${counted(total, 'finding')}: ${parts.join(', ')}` : 'No findings';
}

function* records(scenario: Scenario, findings: Findings): Generator<object, void> {
  for (const finding of [...findings.values()].flat()) {
    const { kind, entity, title, reason, question } = findingRow(scenario, finding);
    yield { kind, severity: FINDING_KINDS[kind].severity, object: refOf(entity), title, reason, question };
  }
}

export const findingsJson = (scenario: Scenario, findings: Findings): object => ({
  findings: records(scenario, findings),
});
