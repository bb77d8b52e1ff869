/** A choice remembered on this device. Where the browser refuses storage, it lasts until the tab closes. */
export class Preference {
  readonly #key: string;
  #value = $state<string>();

  constructor(name: string) {
    this.#key = `grantlab.${name}`;
    try {
      this.#value = localStorage.getItem(this.#key) ?? undefined;
    } catch {
      this.#value = undefined;
    }
  }

  get value(): string | undefined {
    return this.#value;
  }

  set(value: string): void {
    this.#value = value;
    try {
      localStorage.setItem(this.#key, value);
    } catch {
      // The choice still applies to this tab.
    }
  }
}
