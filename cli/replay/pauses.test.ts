import { expect, test } from 'vitest';
import { shortenPauses } from './pauses.ts';
import { toStep } from './recording.ts';

const step = (at, console, event, text) => toStep({ at, console, event, via: 'lobby', text }, 0);

const LOGIN = [
  step(0, 'a', 'connect'),
  step(0, 'a', 'said', 'CU:Ann:password1:1:'),
  step(0, 'a', 'heard', 'OK:167772161:7641:'),
];

test.each([
  ['an idle minute', [step(60_000, 'a', 'said', 'PQ:Ann:')], 60_000, 150],
  ['a silence that ends a listing', [step(600_000, 'a', 'said', 'PQ:Ann:')], 600_000, 122_000],
  ['a lost connection', [step(0, 'a', 'disconnect'), step(60_000, 'b', 'connect')], 60_000, 12_000],
  ['the wait for a name to come free', [step(60_000, 'b', 'said', 'SU:Ann:')], 60_000, 32_000],
  ['the time after a logout', [step(0, 'a', 'said', 'RO:Ann:'), step(600_000, 'b', 'connect')], 600_000, 150],
])('%s', (_, steps, until, waited) => {
  expect(shortenPauses([...LOGIN, ...steps])(0, until)).toBe(waited);
});
