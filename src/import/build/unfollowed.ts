import type { Entity } from '../../model/entity';
import { addTo } from '../../model/maps';
import { didYouMean } from '../../model/spelling';
import type { BlindRemoval } from '../../sql/run/removals';
import type { JsonObject } from '../json/object';
import type { CodeWrite } from './code-writes';

/** Code whose effect on access is not followed. It is only ever compared, so it may hold secrets. */
export interface Unfollowed {
  /** File and line. */
  readonly at: string;
  readonly parts: ReadonlyMap<string, string>;
  /** Why it counts that these parts are not as in the earlier version, if it does. */
  explain(changed: readonly string[], earlier: Unfollowed | undefined): string | undefined;
  /** Why it counts that a later version lacks it, if it does. */
  readonly ifGone?: string;
}

/** What decides the effect of the statements that a script skips. */
export interface SkipInputs {
  /** Where this is the same, so is that effect, whatever else in the code has changed. */
  readonly print?: string;
  /** Whether a file of settings may have a say. */
  readonly takesSettings: boolean;
}

/** What readers leave for a comparison of two versions, so that it counts only what differs. */
export class UnfollowedCode {
  /** By a key that is the same in each version. */
  readonly entries = new Map<string, Unfollowed>();
  /** The files for which the entries stand: a change in one counts only if it changes an entry or a note. */
  readonly covered = new Set<string>();
  /** The files in which an entry stands for all that is skipped. */
  readonly explained = new Set<string>();
  /** By file, for each run of a script in which something was skipped. */
  readonly skipInputs = new Map<string, SkipInputs[]>();
  /** Defaults that may put a change in the wrong place, and so count with any. */
  readonly guesses = new Set<string>();
  readonly writes: CodeWrite[] = [];
  /** By materialization and name, dbt's `grants`. They stay in force in a later version that has none. */
  readonly lastingGrants = new Map<string, JsonObject>();
  /** What each script is run with. */
  readonly inputs = new Map<string, string[]>();
  readonly removals: (BlindRemoval & { readonly at: string })[] = [];
  /** The full names, in lower case, that a script drops, renames, gives by renaming or gives to a new principal. */
  readonly moved = new Set<string>();

  runs(file: string, parameters: ReadonlyMap<string, string>): void {
    addTo(this.inputs, file, JSON.stringify([...parameters]));
  }

  /** A slip in the name of a place adds an empty one, in which nothing can break. */
  doubtPlace(type: 'workspace' | 'metastore', name: string, known: readonly Entity[]): void {
    if (known.length === 0 || known.some((each) => each.name === name || each.externalId === name)) return;
    const hint = didYouMean(
      name,
      known.map((each) => each.name),
    );
    this.guesses.add(`The estate has no ${type} ${name}, so this was tried in an empty one.${hint}`);
  }
}
