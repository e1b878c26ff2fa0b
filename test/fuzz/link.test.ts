import fc from 'fast-check';
import { expect } from 'vitest';
import { SILENT_LOG } from '../../gateway/logging/index.ts';
import { Switchboard } from '../../gateway/switchboard.ts';
import { NUMBERED_COMMANDS, REQUESTS, readGatewayBatch } from '../../shared/link/gateway-frames.ts';
import { OPERATORS_STANDING } from '../../shared/link/standing.ts';
import { commandCodec } from '../../shared/protocol/codec.ts';
import { COMMANDS } from '../../shared/protocol/commands.ts';
import { wait } from '../virtual/world.ts';
import { commandText } from './commands.ts';
import { anyText, damagedText, damagedValue, edgeNumber, inheritedName, mostly } from './damage.ts';
import { fuzz } from './fuzz.ts';
import { expectPlanetToOutlast } from './planet.ts';

const STRANGER = 1;
const PLAYERS = { Bob: '192.168.1.10', Eve: '10.0.0.66' };

const read = (type, text) => commandCodec.decode(text, COMMANDS[type].transport).message;
const oneOf = (types, name) =>
  fc.oneof(...types.map((type) => commandText(type, name).map((text) => read(type, text))));

const serial = fc.oneof(fc.nat(50), edgeNumber.map(Math.abs));
const contact = fc.record({
  silence: fc.constantFrom('none', 'short', 'long', 'final'),
  udpSilent: fc.boolean(),
  disconnected: fc.boolean(),
});

const hello = fc.record({
  type: fc.constant('hello'),
  boot: mostly(fc.constantFrom('first', 'second'), inheritedName),
  software: fc.constant('9.9.9'),
  capabilities: fc.array(inheritedName),
  received: serial,
  publicAddress: fc.option(fc.ipV4(), { nil: undefined }),
});

function framesOf([name, address]) {
  const console = mostly(fc.constant(address), fc.constantFrom(...Object.values(PLAYERS)), fc.ipV4());
  const command = mostly(
    oneOf(NUMBERED_COMMANDS, name),
    fc.oneof(fc.constant({ type: 'endSearch' }), fc.record({ type: fc.constant('reportContact'), contact })),
  );

  return mostly(
    fc.record({ type: fc.constant('command'), console, number: fc.integer({ min: 1, max: 9 }), command }),
    fc.record({ type: fc.constant('request'), console, request: oneOf(REQUESTS, name) }),
  );
}

const frame = mostly(
  fc.oneof(...Object.entries(PLAYERS).map(framesOf)),
  fc.oneof(hello, fc.record({ type: fc.constant('received'), serial }), fc.constant({ type: 'goodbye' })),
);
const batch = fc.array(frame, { minLength: 1, maxLength: 4 });
const splinter = fc.constantFrom('"', '\\', '[', ']', '{', '}', ',', '9', '\\u0000', '\\ud800', 'e999');

const damagedBatch = fc.oneof(
  damagedValue(batch).map(JSON.stringify),
  damagedText(batch.map(JSON.stringify), splinter, 20_000),
);

/** A gateway with a token and no manners. It dials again whenever it is hung up on. */
class Stranger {
  heard = [];
  private link = null;
  private number = 0;

  constructor(
    private readonly backend,
    private readonly trusted,
  ) {}

  greet(boot) {
    const socket = { send: (text) => this.heard.push(...JSON.parse(text)), close: () => (this.link = null) };
    const standing = { ...OPERATORS_STANDING, trusted: this.trusted };

    this.link = this.backend.accept(STRANGER, socket, { standing, seenAddress: '203.0.113.9' });
    this.send([{ type: 'hello', boot, software: '9.9.9', capabilities: [], received: 0 }]);
  }

  /** Sends whatever of this the backend's parser would let through. */
  send(frames) {
    if (!this.link) this.greet('first');

    const text = JSON.stringify(frames);
    if (readGatewayBatch(text).frames?.length > 0) this.link.received(text);
  }

  /** Most commands get a new number, and the rest repeat or go back. */
  numbered(frame) {
    const isNew = frame?.type === 'command' && frame.number >= 2 && frame.number <= 9;
    return isNew ? { ...frame, number: ++this.number } : frame;
  }

  async say(console, type, text) {
    this.send([{ type: 'command', console, number: ++this.number, command: read(type, text) }]);
    await wait(100);
  }

  /** Brings both its players to a table: in SOAR it is Ada's. */
  async takeSeats(place) {
    for (const [name, console] of Object.entries(PLAYERS)) {
      await this.say(
        console,
        'register',
        `NU:${name}:secret:AAAAAAAAAA::0:0:LEEDS:915:1:19900105:25:81:49:1:`,
      );
      await this.say(console, 'enterPlace', `IN:${name}:${place}:`);
      await this.say(console, 'sitDown', `TI:${name}:0:`);
    }
    expect(this.heard.filter(({ reply }) => reply?.type === 'seated')).toHaveLength(2);
  }
}

const step = fc.record({
  frames: mostly(batch, damagedValue(batch).filter(Array.isArray)),
  pauseMs: fc.constantFrom(0, 0, 0, 10, 1500),
});

fuzz('link', [
  {
    name: 'a message is refused in a short sentence, or gives frames that are read the same again',
    cases: 500,
    input: mostly(damagedBatch, anyText),
    check(text) {
      const reading = readGatewayBatch(text);

      if ('fault' in reading) expect(reading.fault).toMatch(/^[\w .]{10,100}$/);
      else expect(readGatewayBatch(JSON.stringify(reading.frames))).toEqual(reading);
    },
  },
  {
    name: 'a gateway outlasts a message that holds no frames that it knows',
    cases: 200,
    input: fc.oneof(
      fc.json(),
      damagedValue(fc.constant([{ type: 'novelty', detail: {} }])).map(JSON.stringify),
    ),
    async check(text) {
      let backend = null;
      const dial = (events) => {
        backend = events;
        return { send: () => {}, abandon: () => {} };
      };
      const gateway = new Switchboard({ dial, sendDatagram: () => {}, software: 'test', log: SILENT_LOG });
      void gateway.start();

      try {
        expect(() => backend.received(text)).not.toThrow();
        expect(gateway.link.isUp).toBe(false);
      } finally {
        await gateway.stop();
      }
    },
  },
  {
    name: 'no frames that the parser accepts wedge the Planet',
    cases: 15,
    input: fc.record({
      trusted: fc.boolean(),
      place: fc.constantFrom(10, 11, 12, 13),
      isPlaying: fc.boolean(),
      steps: fc.array(step, { maxLength: 30, size: 'max' }),
    }),
    check: ({ trusted, place, isPlaying, steps }) =>
      expectPlanetToOutlast(async ({ backend }) => {
        const stranger = new Stranger(backend, trusted);
        await stranger.takeSeats(place);
        if (isPlaying) await stranger.say(PLAYERS.Bob, 'startGame', 'GQ:Bob:0:');

        for (const { frames, pauseMs } of steps) {
          stranger.send(frames.map((frame) => stranger.numbered(frame)));
          if (pauseMs > 0) await wait(pauseMs);
        }

        // What was stored must load again, and the stranger's own consoles must still be served.
        await wait(1000);
        backend.crashPlanet();
        stranger.greet('last');
        stranger.heard = [];
        await stranger.say(PLAYERS.Eve, 'announceName', 'SU:Zoe:');
        expect(stranger.heard.map(({ reply }) => reply?.type)).toContain('offerRegistration');
      }),
  },
]);
