import { placeText, type FilePlace } from '../../build/report';
import { codeText } from '../../hcl/syntax';
import { UnknownValue, ValueFault, type HclValue } from '../../hcl/values';

let count = 0;

/** Equal to no other value, not even to what the same code gives in another version. */
export const unknowable = (text: string, code?: FilePlace): UnknownValue =>
  new UnknownValue(`unknowable ${count++}`, () => [codeText(code ?? null)], { text });

/** Tells unknowable values apart only by their code. */
export const kindOfUnknown = ({ operation }: UnknownValue): string =>
  operation.replace(/(?<=^unknowable) \d+/, '');

/** An error makes this value unknown, and costs no other. */
export function settled(place: FilePlace, work: () => HclValue): HclValue {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof ValueFault)) throw error;
    return unknowable(`There is an error at ${placeText(place)}. ${error.message}`, place);
  }
}

/** Named values that are each worked out once, when they are first asked for. */
export class LazyValues {
  readonly #values = new Map<string, HclValue | undefined>();

  get(name: string, place: FilePlace, work: () => HclValue): HclValue {
    if (this.#values.has(name)) {
      const value = this.#values.get(name);
      return value === undefined ? unknowable(`${name} at ${placeText(place)} depends on itself.`) : value;
    }
    this.#values.set(name, undefined);
    const value = settled(place, work);
    this.#values.set(name, value);
    return value;
  }
}
