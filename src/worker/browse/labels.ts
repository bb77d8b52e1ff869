import type { EntityType } from '../../model/entity';
import { capitalised } from '../../model/spelling';
import { TYPES } from '../../model/types';

export function plural(type: EntityType): string {
  const label = capitalised(TYPES[type].label);
  return type === 'externalMetadata' ? label : `${label.replace(/y$/, 'ie')}s`;
}

/** `rowFilter` and `no-isolation` as they read in a list of choices. */
export const spoken = (word: string): string =>
  word.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
