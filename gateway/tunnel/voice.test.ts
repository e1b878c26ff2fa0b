import { expect, test } from 'vitest';
import { asSentFrom } from './voice.ts';

const rewritten = (to, length) =>
  asSentFrom('192.168.1.201', { from: to, to, bytes: Buffer.alloc(length) }).bytes;

test.each([
  [56, 42],
  [24, 14],
])('a set-up packet of %i bytes gets the alias at %i', (length, offset) => {
  const expected = Buffer.alloc(length);
  expected.set([192, 168, 1, 201], offset);
  expect(rewritten('voiceSetUp', length)).toEqual(expected);
});

test.each([
  ['voiceSetUp', 57],
  ['voice', 56],
  ['play', 24],
])('%s of %i bytes is left alone', (to, length) => {
  expect(rewritten(to, length)).toEqual(Buffer.alloc(length));
});
