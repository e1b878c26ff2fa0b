import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CHANNELS, readPacket, writePacket } from './packets.ts';

test.each([
  [{ type: 'game', from: 'voice', to: 'voiceSetUp', bytes: Buffer.from('hi') }, '0002016869'],
  [{ type: 'game', from: 'play', to: 'play', bytes: Buffer.alloc(0) }, '000000'],
  [{ type: 'ping', sentAt: 1.5 }, '013ff8000000000000'],
  [{ type: 'pong', sentAt: 1.5 }, '023ff8000000000000'],
])('%j has the bytes that released gateways know', (packet, hex) => {
  expect(writePacket(packet).toString('hex')).toBe(hex);
  expect(readPacket(Buffer.from(hex, 'hex'))).toEqual(packet);
});

test('whatever a mate sends, it names no fourth port', () => {
  const small = fc.uint8Array({ max: 4, maxLength: 12 });

  fc.assert(
    fc.property(small, (bytes) => {
      const packet = readPacket(Buffer.from(bytes));
      if (packet?.type === 'game') expect(CHANNELS).toEqual(expect.arrayContaining([packet.from, packet.to]));
    }),
    { seed: 1, numRuns: 1000 },
  );
});
