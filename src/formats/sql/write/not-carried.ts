import { addTo } from '../../../model/maps';
import { listed } from '../../../model/spelling';

const MOST_NAMED = 5;

/** What a script leaves out, gathered so that a thousand notebooks are one sentence. */
export class NotCarried {
  private readonly names = new Map<string, string[]>();

  add(what: string, name: string): void {
    addTo(this.names, what, name);
  }

  sentences(): string[] {
    return [...this.names].map(([what, names]) => {
      const more = names.length - MOST_NAMED;
      const shown = more > 1 ? [...names.slice(0, MOST_NAMED), `${more.toLocaleString('en')} more`] : names;
      return `${what} ${listed(shown)}.`;
    });
  }
}
