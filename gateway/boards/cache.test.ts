import { expect, test } from 'vitest';
import { Cache } from './cache.ts';

test('a full cache forgets what was read longest ago', () => {
  const cache = new Cache(2);
  cache.set('A', 'a');
  cache.set('B', 'b');
  cache.get('A');
  cache.set('C', 'c');

  expect(['A', 'B', 'C'].map((name) => cache.get(name))).toEqual(['a', undefined, 'c']);
});
