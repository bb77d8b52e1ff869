import { feature } from '../client';

export const findings = feature<typeof import('../../worker/features/findings')>('findings');

export const PAGE_SIZE = 25;

export const SEVERITIES = {
  high: { word: 'High', tone: 'deny' },
  medium: { word: 'Medium', tone: 'unknown' },
  low: { word: 'Low', tone: '' },
} as const;
