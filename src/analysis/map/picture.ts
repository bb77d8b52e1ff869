import type { Id } from '../../model/entity';
import type { MapKind } from './kinds';

// A picture is plain data, so that it can leave the worker.

export interface MapView {
  /** By a box's key: 1 opens it and 0 closes it. For a box of "more", how many further pages are shown. */
  readonly opened: Readonly<Record<string, number>>;
  /** These get a box of their own, however many others there are. */
  readonly pinned: readonly Id[];
  readonly kinds: readonly MapKind[];
}

export interface Box {
  readonly key: string;
  /** An entity type, for its icon. */
  readonly type: string;
  readonly name: string;
  readonly caption: string;
  /** Absent where it stands for several. */
  readonly id?: Id;
  /** `more` holds the rest of a list, and opens to its next page. */
  readonly state: 'leaf' | 'closed' | 'open' | 'more';
  readonly children: readonly Box[];
}

/** Access as it is; what a draft changes; and what breaks a guardrail by being allowed, or by being denied. */
export const TONES = ['access', 'gained', 'lost', 'uncertain', 'breach', 'lacking'] as const;
export type Tone = (typeof TONES)[number];

export const isChange = (tone: Tone): boolean => tone === 'gained' || tone === 'lost' || tone === 'uncertain';

/** Some or all of those in one box can do an action of this kind to something in another. */
export interface MapLine {
  /** Absent for those who are in no box, such as someone whom the draft deletes. */
  readonly from?: string;
  readonly to: string;
  /** Names what the line is really about, where the draft deletes that and `to` only held it. */
  readonly deleted?: string;
  readonly tone: Tone;
  readonly kind: MapKind;
  readonly extent: 'all' | 'some' | 'unknown';
  readonly count: number;
  readonly of: number;
  /** The lesser kinds that all of them have too. */
  readonly also: readonly MapKind[];
  /** Other lines already tell it, so it is drawn only when one of its ends is chosen. */
  readonly isQuiet: boolean;
}

export interface Binding {
  readonly box: string;
  readonly workspace: string;
  readonly mode: 'read-write' | 'read-only' | 'unknown';
}

/** A share, job or app, with the boxes that it takes data from and those that it puts data in. */
export interface Carrier extends Box {
  readonly from: readonly string[];
  readonly to: readonly string[];
}

export interface Picture {
  readonly who: readonly Box[];
  readonly where: readonly Box[];
  readonly carriers: readonly Carrier[];
  readonly bindings: readonly Binding[];
  readonly lines: readonly MapLine[];
  /** Only a few objects of each container were asked about, so there may be more lines. */
  readonly isSketch: boolean;
  /** What the lines rest on, or cannot show. */
  readonly notes: readonly string[];
  /** The guardrails that do not hold. */
  readonly guardrails: readonly { readonly name: string; readonly status: string }[];
}

/** The boxes and all inside them, each before its children. */
export const flattened = <Each extends { readonly children: readonly Each[] }>(
  boxes: readonly Each[],
): Each[] => boxes.flatMap((box) => [box, ...flattened(box.children)]);
