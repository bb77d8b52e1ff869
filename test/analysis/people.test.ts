import { expect, test } from 'vitest';
import { everyoneAmong } from '../../src/analysis/people/everyone-among';
import { Classes, ListedPeople } from '../../src/analysis/people/people';
import { Headcount } from '../../src/analysis/people/headcount';
import { addClass, Cast, classesIn } from '../../src/engine/evaluate/cast';
import { bitsOf, idsIn, wordsFor } from '../../src/engine/evaluate/crowd';
import type { Id } from '../../src/model/entity';
import { Dice } from '../support/random-scenario';
import { SharedLists, thoseIn } from '../../src/analysis/people/shared-lists';

const ALL = Array.from({ length: 300 }, (_, at) => (-1 - at) as Id);
const WORDS = wordsFor(ALL.length + 1);
const SEEDS = Array.from({ length: 60 }, (_, seed) => seed);

/** From none to all, and often only early ones, so that lists and sets have every length. */
function some(dice: Dice, ids = ALL) {
  const [odds, end] = [dice.pick([0, 0.02, 0.5, 0.98, 1]), dice.pick([20, 100, ids.length])];
  return ids.slice(0, end).filter(() => dice.chance(odds));
}

const castFor = (dice: Dice) =>
  new Cast(
    bitsOf(some(dice), WORDS),
    [],
    Array.from({ length: dice.below(8) }, () => some(dice)),
  );

test('a headcount has each principal and recipient once', () => {
  const count = Headcount.of([[-70, -2] as Id[], [-2, 5] as Id[]], [bitsOf([-2, -3] as Id[], 1)]);
  expect([...count]).toEqual([-2, -3, -70, 5]);
  expect([count.size, count.has(5 as Id), count.has(-5 as Id)]).toEqual([4, true, false]);
});

test('everyone among some people is what their lists add up to', () => {
  for (const seed of SEEDS) {
    const dice = new Dice(seed);
    const casts = [castFor(dice), castFor(dice)];
    const all = Array.from({ length: 6 }, () => {
      if (dice.chance(0.2)) return ListedPeople.of(some(dice)) ?? [];
      const cast = dice.pick(casts);
      const classes = new Int32Array(cast.words);
      cast.members.forEach((_, at) => dice.chance(0.6) && addClass(classes, at));
      const absent = Array.from({ length: dice.below(3) }, () => new Set(some(dice)));
      return Classes.of(cast, classes, absent) ?? [];
    }).flat();
    expect([...everyoneAmong(all)], `seed ${seed}`).toEqual(
      ALL.filter((id) => all.some((people) => people.has(id))),
    );
  }
});

test('long lists and large classes give what short ones would', () => {
  const lists = new SharedLists();
  for (const seed of SEEDS) {
    const dice = new Dice(seed);
    const [cast, list, chosen] = [castFor(dice), some(dice), some(dice)];
    const bits = bitsOf(chosen, WORDS);
    const met = [...cast.members.keys()].filter((at) => cast.members[at].some((id) => chosen.includes(id)));
    expect(classesIn(cast.classesOf(bits))).toEqual(met);
    expect(idsIn(cast.membersOf(cast.classesOf(bits)))).toEqual(
      ALL.filter((id) => met.includes(cast.classOf(id))),
    );
    expect(thoseIn(list, bits)).toEqual(list.filter((id) => chosen.includes(id)));
    expect(lists.of(bits)).toEqual(chosen);
    expect(lists.of(bits.slice())).toBe(lists.of(bits));
  }
});
