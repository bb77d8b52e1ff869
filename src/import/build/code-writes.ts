/**
 * A place where code writes rows. A scenario does not know what a table holds, so this is left for a comparison of two
 * versions: a change may copy personal data to where more people can read it.
 */
export interface CodeWrite {
  /** File and line. */
  readonly at: string;
  /** A table's name, or words for what has none. */
  readonly target: string;
  /** Of all that decides the rows. */
  readonly print: string;
  /** The tables that it is known to read. */
  readonly sources: readonly string[];
  /** The last names of the files that its code mentions, such as one of settings. */
  readonly files?: readonly string[];
  /** Which end of it cannot be worked out, if one. */
  readonly open?: 'target' | 'sources';
  /** Why its target is open, where there is more to say. */
  readonly cause?: string;
  /** Without it, there is only less to read. */
  readonly onlyAdds: boolean;
}
