import type { Entity } from '../../model/entity';
import { groupBy } from '../../model/maps';
import { Refusal } from '../../model/refusal';
import type { Scenario } from '../../model/scenario';
import { formatCount } from '../../model/wording';
import { finished } from '../../model/work';
import { LIMITS } from '../scenario/limits';
import { Change } from './change';
import { heading } from './script';
import { placeOf, scriptText, sqlForScenario } from './sql/script';
import { Labels } from './steps';
import { HCL_COMMENTS, hclBlock, block } from './terraform/hcl';
import { declarationsOf, writeTerraform } from './terraform/script';

export type ExportLanguage = 'sql' | 'terraform';

export interface ExportedFile {
  /** Made of plain words, so it is safe as a file's name. */
  readonly name: string;
  readonly text: string;
}

export interface Exported {
  readonly files: readonly ExportedFile[];
  readonly notCarried: readonly string[];
  /** How many steps wait for something to be looked up. */
  readonly heldBack: number;
}

/** Every file starts with this, after the sign of a comment. */
export const EXPORT_MARK = 'Exported by Grantlab.';

function sqlExport(scenario: Scenario): Exported {
  const labels = new Labels();
  const scripts = scenario.ofType('metastore', 'hiveCatalog').map((home) => {
    const [{ id }, { type, name }] = [home, placeOf(scenario, home)];
    const script = sqlForScenario(scenario, id);
    const title = `${EXPORT_MARK} Run it in ${type} ${name.replaceAll('\n', ' ')}.\nLines marked "grantlab:" are comments to Databricks, and are read on import.`;
    return {
      script,
      name: `${labels.of('file', id, type === 'workspace' ? `${name} hive` : name)}.sql`,
      text: scriptText(script, title),
    };
  });
  if (scripts.length === 0)
    throw new Refusal('SQL describes what is in a metastore, and this scenario has none.');
  return {
    files: scripts.map(({ name, text }) => ({ name, text })),
    notCarried: [...new Set(scripts.flatMap(({ script }) => script.notCarried))],
    heldBack: scripts.reduce((sum, { script }) => sum + script.heldBack, 0),
  };
}

/** The version whose source these resources were checked against. */
const VERSIONS = hclBlock('terraform', {
  required_version: '>= 1.5',
  required_providers: block({ databricks: { source: 'databricks/databricks', version: '~> 1.128' } }),
});

const PREFACE = [
  'Apply it as an admin of the account and of each metastore, who may also create in what it hands to other owners.',
  'Bring in what exists already with terraform import first: creating it again fails, or makes a second one.',
];

function terraformExport(scenario: Scenario): Exported {
  if (scenario.size > LIMITS.terraformExport)
    throw new Refusal(
      `Terraform is written for up to ${formatCount(LIMITS.terraformExport)} objects, and this has ${formatCount(scenario.size)}. Export it as SQL.`,
    );
  const written = finished(writeTerraform(Change.building(scenario)));
  const { lookUps, providers, variables } = declarationsOf(written);
  const script = written.config.remarks.script([]);
  const labels = new Labels();
  const fileOf = (entity: Entity): string => {
    const home = scenario.enclosing(entity, 'metastore') ?? scenario.enclosing(entity, 'workspace');
    return home ? labels.of('file', home.id, `${home.type} ${home.name}`) : 'account';
  };
  const parts = [...groupBy(written.steps, ({ entity }) => fileOf(entity))].map(
    ([name, steps]) => [name, steps.map(({ text }) => text)] as const,
  );
  const isManaged = scenario.all().some(({ managedBy }) => managedBy);
  const preface = isManaged
    ? [...PREFACE, 'Other code manages part of this already. Applied together, each undoes the other.']
    : PREFACE;
  const top = [preface.map(HCL_COMMENTS.sentence).join('\n'), heading(script, HCL_COMMENTS), VERSIONS];
  const files = [
    ['main', [...top, ...providers, ...lookUps]] as const,
    ['variables', variables] as const,
    ...parts,
  ];
  return {
    files: files.flatMap(([name, texts]) =>
      texts.length > 0
        ? {
            name: `${name}.tf`,
            text: `${[HCL_COMMENTS.sentence(EXPORT_MARK), ...texts].filter(Boolean).join('\n\n')}\n`,
          }
        : [],
    ),
    notCarried: script.notCarried,
    heldBack: script.heldBack,
  };
}

/** A whole scenario: a SQL script for each metastore and each workspace's Hive metastore, or one Terraform module. */
export const exportScenario = (scenario: Scenario, language: ExportLanguage): Exported =>
  language === 'sql' ? sqlExport(scenario) : terraformExport(scenario);
