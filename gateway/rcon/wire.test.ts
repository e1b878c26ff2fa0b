import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { readLines, readReplies, writeReply } from './wire.ts';

const byteByByte = (text) => [...Buffer.from(text)].map((byte) => Buffer.of(byte));
const whole = (text) => [Buffer.from(text)];
const all = (generator) => Readable.from(generator).toArray();

test("a reply's length is in bytes", () => {
  expect(writeReply({ command: 'testrcon', text: 'Česká' })).toBe('(16)testrcon:Česká');
});

test.each([byteByByte, whole])('lines and replies survive any split (%#)', async (split) => {
  const replies = [
    { command: 'say', text: '(2)é: ok\n' },
    { command: 'dc', text: '' },
  ];

  expect(await all(readLines(split('say é\r\nhelp\nkickban cut sho')))).toEqual(['say é', 'help']);
  expect(await all(readReplies(split(replies.map(writeReply).join(''))))).toEqual(replies);
});

test('a line that is too long ends the input', async () => {
  expect(await all(readLines(whole(`help\n${'a'.repeat(9000)}\nhelp\n`)))).toEqual(['help']);
});

test('no character of a name can begin a line of its own', () => {
  expect(writeReply({ command: 'list', text: '1 Zoë\x852 Ann\n' })).toBe('(18)list:1 Zoë?2 Ann\n');
});
