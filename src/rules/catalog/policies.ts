import type { Entity } from '../../model/entity';
import { fullName } from '../../model/names';
import { TRANSIENT } from '../../model/question';
import type { Scenario } from '../../model/scenario';
import { computeName, onClusterBelow, onDedicatedBelow, upgrade } from '../compute';
import { gapIn, holdersIn, itsParent, namedBy, not, testOf } from '../relatives';
import { byListing } from '../remedies';
import {
  all,
  among,
  any,
  each,
  fact,
  Gap,
  on,
  oneStep,
  reader,
  some,
  using,
  when,
  type Requirement,
  type Selection,
  type Sentence,
  type Test,
} from '../requirement';
import type { RuleId } from '../rule-book';
import {
  hasBody,
  hasPolicies,
  ownProtections,
  policiesOver,
  policyProtections,
  protectionsOf,
  rivalsOf,
  tagsMatch,
  ungovernedTag,
  type Protection,
} from './protections';

/** "row filter clinic.rules.own_ward", or "policy hide_contact on catalog bank". */
export function protectionName(scenario: Scenario, protection: Protection): string {
  const { source, column } = protection;
  const home = source && scenario.get(source.parent);
  const callable = scenario.find(protection.function);
  const own = `${column === undefined ? 'row filter' : `the mask on ${column},`} ${callable ? fullName(scenario, callable) : 'of unknown name'}`;
  return source && home ? `policy ${source.name} on ${home.type} ${fullName(scenario, home)}` : own;
}

const named: Sentence = ({ subject, setting }) => protectionName(setting.scenario, subject);
const policyOf = (protection: Protection): Entity => protection.source ?? protection;

function listedUnder(key: 'to' | 'except', negated: boolean): Requirement {
  const word = key.toUpperCase();
  return among({
    rule: key === 'to' ? 'uc.abac.match' : 'uc.abac.except',
    label: `being ${negated ? 'outside' : 'in'} its ${word} list`,
    negated,
    own: (protection) => holdersIn(policyOf(protection), key, `in the ${word} list of`),
    required: (scene) =>
      `${scene.who} must ${negated ? 'not ' : ''}be in the ${word} list of ${named(scene)}`,
    met: negated ? ({ who }) => `${who} is not in that list` : undefined,
    unmet: (scene) => `${scene.who} is ${negated ? '' : 'not '}in the ${word} list of ${named(scene)}`,
    remedies: (protection, { scenario }, to) => {
      const policy = scenario.find(policyOf(protection).id);
      return policy && to.type !== 'localGroup' ? [byListing('setting', policy.id, key, to.id)] : [];
    },
  });
}

const landing = (lands: boolean): Requirement =>
  fact({
    rule: 'uc.abac.match',
    label: lands ? 'matching tags' : 'tags that do not match',
    quiet: true,
    test: (protection: Protection) => protection.doubt ?? lands,
    required: (scene) => `The tags decide whether ${named(scene)} applies`,
  });

/** Of a protection or a grant policy: it reaches the actor. */
export const applies = all(landing(true), listedUnder('to', false), listedUnder('except', true));
const spares = any(listedUnder('except', false), listedUnder('to', true), landing(false));

const itsFunction = namedBy('function', 'its function');

/** Of a protection: its function leaves the actor alone. */
export const exempted = on(
  itsFunction,
  among({
    rule: 'uc.filter.identity',
    label: 'being exempted by the function',
    own: (callable) => holdersIn(callable, 'exempts', 'exempted by'),
    required: ({ who, it }) => `${it} must exempt ${who}`,
  }),
);

const selection = (
  label: string,
  of: (scenario: Scenario, subject: Entity) => readonly (Entity | Gap)[],
): Selection => ({ label, of: (subject, { scenario }) => of(scenario, subject) });

const eachPolicy = selection('each filter or mask policy that matches its tags', policyProtections);

/** The person querying is subject to no policy on the table. */
export const outsidePolicies = (rule: RuleId, because: Sentence): Requirement =>
  each(
    eachPolicy,
    reader(
      oneStep(
        {
          rule,
          label: 'not being subject to it',
          quiet: true,
          required: (scene) => `${scene.who} must not be subject to ${named(scene)}`,
          unmet: (scene) => `${scene.who} is subject to ${named(scene)}, and ${because(scene)}`,
        },
        spares,
      ),
    ),
  );

export const noOwnProtection = (rule: RuleId, because: Sentence): Requirement =>
  fact({
    rule,
    label: 'no row filter or column mask of its own',
    short: 'no filter or mask',
    quiet: true,
    test(table, { scenario }) {
      const own = ownProtections(scenario, table);
      return own.some((each) => !each.doubt) ? false : (own[0]?.doubt ?? gapIn(table, 'columns') ?? true);
    },
    required: ({ it }) => `${it} must have no row filter or column mask`,
    unmet: (scene) => `${scene.it} has a row filter or column mask, and ${because(scene)}`,
    remedies: upgrade,
  });

const underPolicies = testOf(itsParent, (schema, { scenario }) => hasPolicies(scenario, schema));
const mayBeProtected: Test = (table, { scenario }) =>
  table.rowFilter !== undefined || table.unknown !== undefined || scenario.hasChildren(table.id);

/** Nearly every table has no filter, mask or policy, and skips these parts. */
const ifProtected = (...parts: Requirement[]): Requirement =>
  when('', underPolicies, all(...parts), when('', mayBeProtected, all(...parts)));

export const unprotected = (rule: RuleId, because: Sentence): Requirement =>
  ifProtected(noOwnProtection(rule, because), outsidePolicies(rule, because));

const noConflict = each(
  selection('each filter and mask', protectionsOf),
  reader(
    oneStep(
      {
        rule: 'uc.abac.conflict',
        label: 'no second filter on the table, or second mask on the column, for the same person',
        short: 'one filter or mask',
        quiet: true,
        required: ({ who, subject, name }) =>
          `At most one ${subject.kind === 'rowFilter' ? 'row filter' : `mask on column ${(subject as Protection).column}`} of ${name(subject.parent)} may apply to ${who}`,
        unmet({ who, subject, setting, name }) {
          const names = new Set(
            [subject, ...rivalsOf(subject)].map((each) => protectionName(setting.scenario, each)),
          );
          return `${subject.kind === 'rowFilter' ? 'row filters' : 'masks'} conflict for ${who} on ${name(subject.parent)}: ${[...names].sort().join('; ')}`;
        },
        error: ({ subject }) =>
          subject.kind === 'rowFilter'
            ? 'INVALID_PARAMETER_VALUE.UC_ABAC_MULTIPLE_ROW_FILTERS'
            : 'COLUMN_MASKS_FEATURE_NOT_SUPPORTED.MULTIPLE_MASKS',
      },
      any(
        spares,
        each(
          selection('each rival', (_, protection) => rivalsOf(protection)),
          spares,
        ),
      ),
    ),
  ),
);

const policiesIntact = each(
  selection('each filter or mask policy above it', (scenario, table) => policiesOver(scenario, table, false)),
  fact({
    rule: 'uc.abac.broken',
    label: 'only governed tags in its conditions',
    short: 'governed tags',
    quiet: true,
    test: (policy, { scenario }) =>
      ungovernedTag(scenario, policy) === undefined || (gapIn(scenario.account, 'governedTags') ?? false),
    required: ({ it }) => `${it} may name only governed tags`,
    unmet: ({ it, subject, setting }) =>
      `${it} names the tag "${ungovernedTag(setting.scenario, subject)}", which is not governed, so every query in its scope fails`,
    remedies: (policy, { scenario }) => [
      {
        kind: 'setting',
        apply: (editor) =>
          editor.create('governedTag', scenario.account.id, ungovernedTag(scenario, policy) ?? ''),
      },
    ],
    error: () => 'INVALID_PARAMETER_VALUE.UC_ABAC_UNKNOWN_TAG_POLICY',
  }),
);

const tooOld =
  (version: string): Sentence =>
  ({ setting }) =>
    `${computeName(setting)} needs runtime ${version} or later for that`;

const newEnough = (version: string): Requirement =>
  fact({
    rule: 'uc.filter.limits',
    label: `runtime ${version} or later`,
    quiet: true,
    test: not(onClusterBelow(version)),
    required: ({ setting }) => `${computeName(setting)} needs runtime ${version} or later`,
    unmet: ({ setting }) => `${computeName(setting)} is older than runtime ${version}`,
    remedies: upgrade,
  });

/** Marks the places where rows reach a reader, so that the answer can say how they are narrowed. */
export const rowsAreRead = fact({
  rule: 'uc.filter.effect',
  label: '',
  quiet: true,
  test: () => true,
  required: () => '',
});

const withBodies: Selection = {
  label: 'each filter or mask whose function reads something',
  // A function may read the very table that it guards, so the ones met inside it are not followed.
  of: (table, { scenario, args }) =>
    args.function === undefined
      ? protectionsOf(scenario, table).filter((each) => !(each instanceof Gap) && hasBody(scenario, each))
      : [],
};

function functionsRun(body: Requirement): Requirement {
  const runs = using(
    (protection, { args }) => ({ args: { ...args, function: protection.function } }),
    on(itsFunction, body),
  );
  const isOwn = ({ source, doubt }: Protection): boolean => !source && !doubt;
  return each(withBodies, when('', isOwn, runs, any(runs, reader(spares))));
}

/** The filters, masks and policies on a table let the query run at all. `body` is required of their functions. */
export function protectionsAllow(writing: boolean, body: Requirement): Requirement {
  const oldest = writing ? '16.3' : '15.4';
  return ifProtected(
    policiesIntact,
    noConflict,
    functionsRun(body),
    when(
      `on dedicated compute below ${oldest}`,
      onDedicatedBelow(oldest),
      noOwnProtection('uc.filter.limits', tooOld(oldest)),
    ),
    when(
      'on a cluster below 16.4',
      onClusterBelow('16.4'),
      any(outsidePolicies('uc.filter.limits', tooOld('16.4')), newEnough('16.4')),
    ),
    ...(writing ? [] : [rowsAreRead]),
  );
}

const matchingGrantPolicies = selection('a grant policy that matches its tags', (scenario, model) =>
  policiesOver(scenario, model, true).flatMap((policy): (Protection | Gap)[] => {
    if (policy instanceof Gap) return [policy];
    const match = tagsMatch(scenario, policy, model);
    const broken = ungovernedTag(scenario, policy) !== undefined && !gapIn(scenario.account, 'governedTags');
    return match === false || broken || !policy.privileges?.includes('EXECUTE')
      ? []
      : [{ ...policy, id: TRANSIENT, source: policy, doubt: match === true ? undefined : match }];
  }),
);

export const orByGrantPolicy = (held: Requirement): Requirement =>
  when(
    'a policy is above it',
    (model, { scenario }) => hasPolicies(scenario, model),
    any(held, some(matchingGrantPolicies, applies)),
    held,
  );
