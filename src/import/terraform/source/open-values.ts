import { placeText, type FilePlace } from '../../build/report';
import { evaluate } from '../../hcl/evaluate';
import type { HclScope } from '../../hcl/scope';
import { codeText, type Attribute } from '../../hcl/syntax';
import { UnknownValue, ValueFault, type HclValue } from '../../hcl/values';
import { inputsOf } from './expression-inputs';

let count = 0;

/** Equal to no other value, not even to what the same code gives in another version. */
export const unknowable = (text: string, code?: FilePlace): UnknownValue =>
  new UnknownValue(`unknowable ${count++}`, () => [codeText(code ?? null)], { text });

/** Tells unknowable values apart only by their code. */
export const kindOfUnknown = ({ operation }: UnknownValue): string =>
  operation.replace(/(?<=^unknowable) \d+/, '');

/**
 * An error makes this value unknown, and costs no other. `inputs` gives all that decides the outcome, so that the same
 * error in another version is the same value, even if Terraform itself finds none.
 */
export function settled(place: FilePlace, work: () => HclValue, inputs?: () => HclValue[]): HclValue {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof ValueFault)) throw error;
    const text = `There is an error at ${placeText(place)}. ${error.message}`;
    return inputs ? new UnknownValue('failure', inputs, { text }) : unknowable(text, place);
  }
}

/** An attribute's value, or what `use` makes of it. */
export const settledIn = (
  attribute: Attribute,
  scope: HclScope,
  use = (value: HclValue): HclValue => value,
): HclValue =>
  settled(
    attribute,
    () => use(evaluate(attribute.value, scope)),
    () => inputsOf(attribute.value, scope),
  );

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
