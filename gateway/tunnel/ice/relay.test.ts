import { expect, onTestFinished, test, vi } from 'vitest';
import { classes, Message, makeIntegrityKey, methods, parseMessage } from 'werift-ice';
import { Relay } from './relay.ts';

const ACCESS = { server: '127.0.0.1:3478', username: 'gateway', password: 'right' };
const KEY = makeIntegrityKey('gateway', 'ringgate', 'right');

/** A TURN server in place of the client's socket. Like coturn, it signs no refusal. */
function fakeServer() {
  const server = { nonce: 'first', granted: [], relayed: [] };

  const answer = (bytes) => {
    const request = parseMessage(bytes);
    const reply = (kind) => new Message(request.messageMethod, kind, request.transactionId);
    const refuse = (code) =>
      reply(classes.ERROR)
        .setAttribute('ERROR-CODE', [code, 'No'])
        .setAttribute('REALM', 'ringgate')
        .setAttribute('NONCE', Buffer.from(server.nonce));

    if (!parseMessage(bytes, KEY)) return refuse(401);
    if (String(request.getAttributeValue('NONCE')) !== server.nonce) return refuse(438);

    server.granted.push([request.messageMethod, request.getAttributeValue('LIFETIME')]);
    return reply(classes.RESPONSE)
      .setAttribute('XOR-RELAYED-ADDRESS', ['203.0.113.1', 50_000])
      .setAttribute('LIFETIME', 600)
      .addMessageIntegrity(KEY);
  };

  server.transport = {
    type: 'udp',
    send: async (bytes, to) => {
      const isChannelData = bytes[0] === 0x40;
      if (isChannelData) return server.relayed.push(String(bytes.subarray(4)));

      const reply = answer(bytes).bytes;
      setImmediate(() => server.transport.onData(reply, to));
    },
    close: async () => {},
  };
  return server;
}

test('a relay is renewed after its nonce has gone stale, and given back when it is closed', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => vi.useRealTimers());
  const server = fakeServer();
  const relay = new Relay(ACCESS, server.transport);
  expect(await relay.allocate()).toEqual({ address: '203.0.113.1', port: 50_000 });

  server.nonce = 'second';
  vi.advanceTimersToNextTimer();
  for (let turn = 0; turn < 10; turn++) await new Promise((resolve) => setImmediate(resolve));
  await relay.close();

  expect(server.granted).toEqual([
    [methods.ALLOCATE, 600],
    [methods.REFRESH, 600],
    [methods.REFRESH, 0],
  ]);
  expect(vi.getTimerCount()).toBe(0);
});

test('a datagram does not wait for the renewal of its channel', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());
  const server = fakeServer();
  const relay = new Relay(ACCESS, server.transport);
  const bindings = () => server.granted.filter(([method]) => method === methods.CHANNEL_BIND).length;
  await relay.allocate();
  await relay.sendData(Buffer.from('once'), ['203.0.113.9', 40_000]);

  server.nonce = 'second';
  vi.setSystemTime(Date.now() + 250_000);
  await relay.sendData(Buffer.from('more'), ['203.0.113.9', 40_000]);
  expect([server.relayed, bindings()]).toEqual([['once', 'more'], 1]);

  await vi.waitUntil(() => bindings() === 2);
  await relay.close();
});

test('a wrong password gives no relay', async () => {
  expect(await new Relay({ ...ACCESS, password: 'wrong' }, fakeServer().transport).allocate()).toBeNull();
});
