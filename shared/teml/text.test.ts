import fc from 'fast-check';
import { expect, test } from 'vitest';
import { shorten, wrap } from './text.ts';

test('wraps at spaces, keeps breaks, and cuts only a word that fills a line', () => {
  expect(wrap('one two three\r\n\nabcdefghij k', 7)).toEqual(['one two', 'three', '', 'abcdefg', 'hij k']);
});

test('wrapping loses nothing but spaces, and every line fits', () => {
  fc.assert(
    fc.property(fc.string({ maxLength: 200, size: 'max' }), (text) => {
      const lines = wrap(text, 10);
      expect(lines.filter((line) => line.length > 10)).toEqual([]);
      expect(lines.join('').replaceAll(' ', '')).toBe(text.replaceAll(' ', ''));
    }),
    { seed: 1 },
  );
});

test('shortens only what is too long', () => {
  expect(shorten('12345678', 8)).toBe('12345678');
  expect(shorten('123456789', 8)).toBe('12345...');
});
