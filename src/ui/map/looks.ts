import type { MapKind } from '../../analysis/map/kinds';
import type { MapLine, Tone } from '../../analysis/map/picture';
import { formatCount } from '../../model/wording';

export const KIND_LOOKS: Record<MapKind, { word: string; meaning: string; colour: string; width: number }> = {
  manage: {
    word: 'manage',
    meaning: 'Manage: permissions, ownership, dropping',
    colour: 'principal',
    width: 1.4,
  },
  write: { word: 'write', meaning: 'Write data or content', colour: 'workspace', width: 2 },
  read: { word: 'read', meaning: 'Read data', colour: 'accent', width: 2 },
  through: {
    word: 'indirect',
    meaning: 'Read indirectly, through a view, share or dashboard',
    colour: 'securable',
    width: 1.4,
  },
  create: { word: 'create', meaning: 'Create things', colour: 'muted', width: 1.2 },
  run: { word: 'run', meaning: 'Run compute or code', colour: 'securable', width: 1.4 },
  enter: { word: 'enter', meaning: 'Enter a workspace', colour: 'muted', width: 0.8 },
  see: { word: 'see', meaning: 'See names and metadata', colour: 'muted', width: 0.8 },
};

const TONE_LOOKS: Record<Tone, { sign: string; verb: string; colour?: string }> = {
  access: { sign: '', verb: '' },
  gained: { sign: '+ ', verb: 'gains ', colour: 'allow' },
  lost: { sign: '− ', verb: 'loses ', colour: 'deny' },
  uncertain: { sign: '± ', verb: 'may gain or lose ', colour: 'unknown' },
  breach: { sign: '! ', verb: 'must never ', colour: 'deny' },
  lacking: { sign: '! no ', verb: 'must always ', colour: 'deny' },
};

type Style = Pick<MapLine, 'tone' | 'kind' | 'extent'>;

export const colourOf = ({ tone, kind, extent }: Style): string =>
  `var(--${extent === 'unknown' ? 'unknown' : (TONE_LOOKS[tone].colour ?? KIND_LOOKS[kind].colour)})`;

export const widthOf = ({ tone, kind, extent }: Style): number =>
  tone !== 'access' ? 2.6 : extent === 'all' ? KIND_LOOKS[kind].width : 1.3;

export const DASHES: Record<MapLine['extent'], string> = { all: 'none', some: '6 4', unknown: '1 4' };

/** What stands at a line's end, so that no meaning rests on its colour: "read", "+ write", "manage?". */
export const tagOf = ({ tone, kind, extent }: Style): string =>
  TONE_LOOKS[tone].sign + KIND_LOOKS[kind].word + (extent === 'unknown' ? '?' : '');

/** "write, read", "gains read: 2 of 5". */
export function lineText({ tone, kind, also, extent, count, of }: MapLine): string {
  // Whoever manages can also comment, which is a kind of writing that touches no data.
  const unsaid: MapKind[] = ['through', 'see', ...(also.includes('read') ? [] : (['write'] as const))];
  const words = [kind, ...also.filter((each) => !unsaid.includes(each))].map((each) => KIND_LOOKS[each].word);
  const share = count < of ? ` (${formatCount(count)} of ${formatCount(of)})` : '';
  return `${TONE_LOOKS[tone].verb}${words.join(', ')}${extent === 'unknown' ? ' not known' : ''}${share}`;
}

/** What a line leads to, given the name of its box. */
export const targetText = ({ deleted }: MapLine, box = ''): string =>
  deleted ? `${deleted} (deleted)` : box;
