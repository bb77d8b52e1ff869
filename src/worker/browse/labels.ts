import type { EntityType } from '../../model/entity';
import { TYPES } from '../../model/types';
import { capitalised, plural } from '../../model/wording';

export const pluralHeading = (type: EntityType): string => capitalised(plural(TYPES[type].label));

/** `rowFilter` and `no-isolation` as they read in a list of choices. */
export const spoken = (word: string): string =>
  word.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
