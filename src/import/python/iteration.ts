import { append, equal, itemAt } from './collections';
import { BREAK, CONTINUE, NEXT, RETURN, Stop, type Machine } from './machine';
import { Dict, itemOf, Items, LazyItems, Opaque, UNKNOWN, type LoopTurn, type PythonValue } from './values';

/** Runs a body for each item. What may or may not be among them is run as such. Gives the ways in which it ends. */
export function loop(machine: Machine, over: PythonValue, body: LoopTurn): number {
  if (over instanceof LazyItems) return take(machine, over, body);
  const items = sequence(machine, over);
  let [exits, isCertain] = [0, true];
  const uncertain = (item: PythonValue): void => {
    exits |= machine.either(
      () => body(item),
      () => NEXT,
    );
  };
  for (const item of items.certain) {
    machine.spend();
    if (!isCertain) uncertain(item);
    else {
      const ways = body(item);
      exits |= ways;
      if (!(ways & (NEXT | CONTINUE))) return exits & (BREAK | RETURN);
      isCertain = !(ways & (BREAK | RETURN));
    }
  }
  if (items.isOpen)
    for (const item of items.possible.length > 0 ? [...items.possible] : [UNKNOWN]) uncertain(item);
  return (exits & (BREAK | RETURN)) | NEXT;
}

/** The body runs where each item is made, so the two take turns as in Python, and leaving the loop stops both. */
function take(machine: Machine, source: LazyItems, body: LoopTurn): number {
  const { start, branch } = machine;
  let exits = 0;
  let raised: Stop | undefined;
  const turn: LoopTurn = (item) => {
    let ways = 0;
    try {
      ways = machine.within(start, () => body(item));
    } catch (error) {
      // A generator does not catch what the loop over it raises.
      if (!(error instanceof Stop) || machine.branch !== branch) throw error;
      raised = error;
    }
    exits |= ways;
    return (ways & (NEXT | CONTINUE) ? NEXT : 0) | (raised || ways & (BREAK | RETURN) ? BREAK : 0);
  };
  const feed = (): number => machine.within(source.start, () => machine.nested(() => source.feed(turn)));
  const { isUsed } = source;
  source.isUsed = !source.isView;
  machine.untaken.delete(source);
  const ends = isUsed ? machine.either(feed, () => NEXT) : feed();
  if (raised) throw raised;
  return (exits & (BREAK | RETURN)) | (ends & NEXT);
}

/** All that a loop over a value goes through. */
export function sequence(machine: Machine, value: PythonValue): Items {
  if (value instanceof Items) return value;
  if (value instanceof LazyItems) {
    const taken = machine.items([]);
    take(machine, value, (item) => (append(machine, taken, item), NEXT));
    return taken;
  }
  const isText = typeof value === 'string' && !value.includes('\uE000');
  const keys = value instanceof Dict ? [...value.entries.values()].map(([key]) => key) : [];
  const items = machine.items(isText ? [...value] : keys);
  items.isOpen = value instanceof Dict ? value.isOpen : !isText;
  if (value instanceof Opaque && (value.path || value.within.length > 0)) items.possible.push(itemOf(value));
  return items;
}

/** For code that is not followed, which may take any number of a lazy value's items. Other values stay as they are. */
export function partlyTaken(machine: Machine, value: PythonValue): PythonValue {
  if (!(value instanceof LazyItems)) return value;
  if (value.isView) return sequence(machine, value);
  const taken = Object.assign(machine.items([]), { isOpen: true });
  machine.perhaps(() => take(machine, value, (item) => (append(machine, taken, item), NEXT | BREAK)));
  return taken;
}

/** Takes items only until one passes the test. */
export function anyPasses(
  machine: Machine,
  over: PythonValue,
  test: (item: PythonValue) => boolean | undefined,
): boolean | undefined {
  const exits = loop(machine, over, (item) => {
    const holds = test(item);
    return holds === undefined ? NEXT | BREAK : holds ? BREAK : NEXT;
  });
  return exits === (NEXT | BREAK) ? undefined : exits === BREAK;
}

export const gives = (machine: Machine, source: LazyItems, item: PythonValue): boolean | undefined =>
  anyPasses(machine, source, (each) => equal(each, item));

/** What `keys`, `values` and `items` give, which follows later changes. Nothing for another method. */
export function viewOf(machine: Machine, dict: Dict, method: string): LazyItems | undefined {
  if (!/^(?:keys|values|items)$/.test(method)) return undefined;
  const itemFor = (key: PythonValue): PythonValue => {
    if (method === 'keys') return key;
    return method === 'values' ? itemAt(dict, key) : machine.items([key, itemAt(dict, key)], 'tuple');
  };
  return new LazyItems(
    (turn) => loop(machine, dict, (key) => turn(itemFor(key))),
    machine.start,
    [dict],
    true,
  );
}

/** What awaiting a value gives. A coroutine is lazy, and its one item is its result. */
export function awaited(machine: Machine, value: PythonValue): PythonValue {
  if (!(value instanceof LazyItems)) return value;
  const { certain, possible, isOpen } = sequence(machine, value);
  return isOpen ? new Opaque('', possible) : (certain[0] ?? null);
}
