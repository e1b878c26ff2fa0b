import { expect, test } from 'vitest';
import { parseUpstream } from './upstreams.ts';

test.each([
  ['192.168.1.1', '192.168.1.1', 53],
  ['192.168.1.1:5353', '192.168.1.1', 5353],
  ['fd00::1', 'fd00::1', 53],
  ['[fd00::1]:5353', 'fd00::1', 5353],
])('%s', (text, address, port) => {
  expect(parseUpstream(text)).toEqual({ address, port });
});
