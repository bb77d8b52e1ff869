import { isWholeText, type PythonValue } from './values';

/** Texts that code sets by name, over those that come from outside: Spark's settings, or the environment. */
export class NamedTexts {
  readonly #texts = new Map<string, string | undefined>();
  #isOpen = false;

  /** Without a text, it has changed to one that is not known. */
  set(name: PythonValue, text: string | undefined): void {
    if (isWholeText(name)) this.#texts.set(name, text);
    else this.spoil();
  }

  /** After a change that may be to any of them. */
  spoil(): void {
    this.#texts.clear();
    this.#isOpen = true;
  }

  get(name: string): string | undefined {
    return this.#texts.get(name);
  }

  /** If so, neither a default nor what the code set earlier tells its value. */
  mayHaveChanged(name: string): boolean {
    return this.#isOpen || this.#texts.has(name);
  }
}
