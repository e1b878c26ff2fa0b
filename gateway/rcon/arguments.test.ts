import { expect, test } from 'vitest';
import { splitFirst, splitLastNumber, withoutFontTags } from './arguments.ts';

test.each([
  ['', '', ''],
  ['Ann  was rude', 'Ann', 'was rude'],
  ['"Ann Lee" "was rude"', 'Ann Lee', '"was rude"'],
  ['"A"n n" rude', 'A"n n', 'rude'],
  ['"Ann rude', '"Ann', 'rude'],
])('the first argument of %j', (text, ...parts) => {
  expect(splitFirst(text)).toEqual(parts);
});

test.each([
  ['"cheating" 1.5', '"cheating"', 1.5],
  ['"0.25"', '', 0.25],
  ['"said "hi"" 6.94e-05', '"said "hi""', 6.94e-5],
  ['"rule 3"', '"rule 3"', undefined],
  ['rule3', 'rule3', undefined],
])('the last number of %j', (text, ...parts) => {
  expect(splitLastNumber(text)).toEqual(parts);
});

test('only font tags are stripped', () => {
  expect(withoutFontTags("<FONT COLOR='#F2C880'> b3: <font size=2> I <3 <b>you</FONT>")).toBe(
    'b3: I <3 <b>you',
  );
});
