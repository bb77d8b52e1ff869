import type { Step } from '../../engine/decision';
import type { Result } from '../../model/entity';
import { isEntityType } from '../../model/types';

/** A reference such as `table:sales.core.orders` in its two parts. A bare name has no type. */
export function splitName(reference: string): { type?: string; name: string } {
  const [type = '', ...rest] = reference.split(':');
  return rest.length > 0 && isEntityType(type) ? { type, name: rest.join(':') } : { name: reference };
}

export const RESULT_WORDS: Readonly<Record<Result, string>> = {
  allow: 'allowed',
  deny: 'denied',
  unknown: 'unknown',
};

export type Mark = Result | 'handOver' | 'caveat';

export const markOf = ({ kind, result }: Step): Mark => (kind === 'requirement' ? result : kind);

export const MARK_WORDS: Readonly<Record<Mark, string>> = {
  allow: 'Met',
  deny: 'Blocked',
  unknown: 'Not known',
  handOver: 'Identity changes',
  caveat: 'Not checked',
};
