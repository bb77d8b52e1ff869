import { hasClass } from '../../engine/evaluate/cast';
import { addBits, bitsOf, bothBits, everyoneIn, hasBit, type Bits } from '../../engine/evaluate/crowd';
import { gistOf } from '../../engine/evaluate/outcomes';
import { Excepted, usualOf, type Verdicts } from '../../engine/evaluate/verdicts';
import { beforeArguments, facets, type Facet } from '../../engine/lists/facets';
import { alikeOfType } from '../../engine/lists/families';
import { played, tileOf } from '../../engine/lists/likeness';
import { logicFor, placesFor, Sweep } from '../../engine/lists/sweep';
import { actionWords } from '../../model/action-words';
import type { Id } from '../../model/entity';
import { cached } from '../../model/maps';
import { described } from '../../model/names';
import { ASKABLE_TYPES } from '../../model/question';
import { isInSchema, isMadeUp } from '../../model/types';
import { someOf } from '../../model/wording';
import { actionsOf } from '../../rules/actions';
import { readsSetting } from '../../rules/footprint';
import { NO, YES, type HandOver } from '../../rules/requirement';
import { Comparison } from './comparison';
import { DiffInquiry } from './inquiry';
import { peopleText } from './lines';
import type { Patch, ActionShift } from './shifts';

const MOST_TOLD = 8;

/** Those of these principals who get as far as an action's arguments on some object, in either version. */
function* gettingThere(
  inquiry: DiffInquiry,
  { askedOn, name }: Facet,
  principals: readonly Id[],
): Generator<undefined, Id[]> {
  const { versions, seeds, filter } = inquiry;
  const logic = logicFor(
    bitsOf(principals, seeds.words),
    versions.map(({ stages }) => stages),
  );
  const demand = beforeArguments(askedOn, name);
  let passing: Verdicts = NO;
  for (const { stages, scenario } of versions) {
    const sweep = new Sweep(stages, logic, placesFor([scenario], filter));
    if (isMadeUp(askedOn))
      passing = sweep
        .doorsOf(demand, askedOn)
        .reduce<Verdicts>((some, door) => logic.or(some, door), passing);
    for (const alike of alikeOfType(sweep, askedOn, [demand], (id) => inquiry.wants(id))) {
      yield;
      if (!alike) continue;
      const { usual, personal } = tileOf(alike, (id, playing) =>
        sweep.best(demand, ...played(scenario.get(id), playing)),
      );
      const own = personal
        .map(({ who, result }) => [who, logic.truthFor(result, who)] as const)
        .filter(([, truth]) => truth !== NO);
      passing = logic.or(logic.or(passing, usual), own.length > 0 ? new Excepted(NO, new Map(own)) : NO);
      if (usualOf(passing) === YES) return [...principals];
    }
  }
  return principals.filter((who) => logic.truthFor(passing, who) !== NO);
}

/** Those of these principals whose rights a hand-over uses on some object. */
function lending(
  { versions }: DiffInquiry,
  { askedOn }: Facet,
  handOver: HandOver,
  principals: readonly Id[],
): readonly Id[] {
  if (versions.every(({ scenario }) => scenario.idsOf(askedOn).length === 0)) return [];
  if (readsSetting(handOver.footprint, 'args')) return principals;
  const identities = new Set(
    versions.flatMap(({ scenario, stages }) =>
      scenario.ofType(askedOn).map((object) => gistOf(handOver.of(object, stages.root))),
    ),
  );
  return principals.filter((id) => identities.has(id));
}

/** Everyone whose answer moves in some patches of one cast. */
function movers(patches: readonly Patch[]): Set<Id> {
  const moved = (some: readonly ActionShift[]): Bits[] =>
    some.flatMap((change) => change.moved.filter((bits) => bits !== undefined));
  const cast = patches[0]?.cast;
  if (!cast) return new Set();
  const classes = new Int32Array(cast.words);
  for (const { changes } of patches) for (const bits of moved(changes)) addBits(classes, bits);
  const named = patches
    .flatMap(({ exceptions }) => exceptions)
    .filter(({ who, changes }) => moved(changes).some((bits) => hasClass(bits, cast.classOf(who))));
  return new Set([...cast.idsOf(classes), ...named.map(({ who }) => who)]);
}

/**
 * Differences that show only in questions with arguments or about a path. Without `isThorough`, only those in the
 * entries that were edited, and only for actions that no list has.
 */
export function* argumentChanges(inquiry: DiffInquiry, isThorough: boolean): Generator<undefined, string[]> {
  const { versions, seeds, filter, people, after } = inquiry;
  const told: string[] = [];
  if (filter.with) return told;
  const lenders = new Set(
    after.scenario.ofType('cluster').flatMap((cluster) => inquiry.impact.contact.lentBy(cluster)),
  );
  // An owner's rights count for others, so groups and those whom the filter leaves out are compared too.
  const everyone = new Int32Array(seeds.words);
  for (const { scenario } of versions) addBits(everyone, everyoneIn(scenario));
  const casts = [bothBits(everyone, seeds.principals), everyone] as const;
  const comparisons = new Map<Bits, Comparison>();
  // One action has a facet for each of its arguments, and an edit mostly moves the same people on them all.
  const arrived = new Map<string, Id[]>();
  function* arriving(facet: Facet, callers: readonly Id[]): Generator<undefined, Id[]> {
    const key = `${facet.askedOn} ${facet.name} ${String(callers)}`;
    if (!arrived.has(key))
      arrived.set(key, callers.length > 0 ? yield* gettingThere(inquiry, facet, callers) : []);
    return arrived.get(key) as Id[];
  }
  for (const [type, all] of facets()) {
    const isUnlisted = ({ askedOn, name }: Facet): boolean =>
      actionsOf(askedOn).get(name)?.required !== undefined;
    const wanted = all.filter(
      (facet) =>
        inquiry.wantsAction(facet.askedOn, facet.name) &&
        (isThorough || isUnlisted(facet) || (facet.isOfArgument && !ASKABLE_TYPES.includes(type))),
    );
    if (wanted.length === 0) continue;
    const [atAccount, some, any] = isThorough ? yield* inquiry.within(type) : [[], [...seeds.forSome], []];
    const reached = [[...atAccount, ...some], any];
    for (const [at, principals] of casts.entries()) {
      const ids = reached[at]?.filter((id) => seeds.nominator.isInBoth(id, type)) ?? [];
      for (const facet of ids.length > 0 ? wanted : []) {
        // What is required of an object that is named as an argument mostly shows in the lines about that object.
        if (!isThorough && facet.isOfArgument && isInSchema(type)) continue;
        const comparison = cached(
          comparisons,
          principals,
          () => new Comparison(versions, principals, inquiry.impact, { workspace: filter.workspace }),
        );
        const patches: Patch[] = [];
        const asking = facet.isOfArgument ? ids : ids.filter((id) => inquiry.wants(id));
        for (const patch of comparison.patches(type, asking, [facet])) {
          if (patch) patches.push(patch);
          yield;
        }
        inquiry.isUndecided ||= comparison.undecided;
        // Of someone who comes or goes, the lines say enough.
        const moved = [...movers(patches)].filter((who) => isThorough || inquiry.isInBoth(who));
        const objects = new Set(patches.flatMap((patch) => patch.objects));
        const callers = moved.filter((who) => hasBit(people, who));
        const affected = facet.handOver
          ? lending(inquiry, facet, facet.handOver, moved)
          : [...(yield* arriving(facet, callers)), ...moved.filter((who) => lenders.has(who))];
        if (affected.length === 0) continue;
        const where = someOf([...objects], (id) => described(after.scenario, after.scenario.get(id)));
        const asked = `“${actionWords(facet.name)}”${facet.askedOn === 'path' ? ' on a path' : ''}`;
        const sentence = `What ${asked} requires ${facet.handOver ? `of ${facet.handOver.label} ` : ''}on ${where} differs for ${peopleText(inquiry, affected)}. It shows only in a question with arguments.`;
        if (!told.includes(sentence) && told.push(sentence) === MOST_TOLD) return told;
      }
    }
  }
  return told;
}
