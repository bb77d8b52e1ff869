import { expect, test } from 'vitest';
import { counted } from '../../src/model/wording';

test.each([
  [1, 'query', '1 query'],
  [2, 'query', '2 queries'],
  [5, 'other way', '5 other ways'],
  [12_345, 'external metadata', '12,345 external metadata'],
])('%i of %s', (count, noun, text) => {
  expect(counted(count, noun)).toBe(text);
});
