import { describe, expect, test } from 'vitest';
import { MAX_RENEWALS } from '../../worker/rules/pairs.ts';
import { GATEWAY_ADDRESS } from './household.ts';
import {
  addressesIn,
  createTunnelWorld,
  DREAMPI,
  deliveredFrom,
  seatsOf,
  warningsOf,
} from './tunnel-network.ts';
import { settle, wait } from './world.ts';

const TUNNELLED = [DREAMPI, GATEWAY_ADDRESS];
const FORWARDED = ['203.0.113.1', '203.0.113.2'];

async function connectingIn(connectMs) {
  const world = await createTunnelWorld();
  world.internet.connectMs = connectMs;
  const [ada, bob] = await world.couple();
  return { ...world, ada, bob };
}

describe('a start', () => {
  test('waits for a tunnel that is coming up, and holds up nothing else', async () => {
    const { ada, bob } = await connectingIn(1500);
    const asked = Date.now();
    const starting = ada.startGame();

    ada.say('Bob', 'Ready?');
    await bob.expectText('MR:Ada:');
    expect(Date.now() - asked).toBeLessThan(300);

    expect(addressesIn(await starting)).toEqual(TUNNELLED);
    expect(seatsOf(ada)).toEqual(TUNNELLED);
    expect(Date.now() - asked).toBeLessThan(1800);
    expect(warningsOf(ada)).toEqual([]);
  });

  test('comes within 3 s without one that is late, which then changes nothing', async () => {
    const { ada, bob, internet, ways } = await connectingIn(3500);
    const asked = Date.now();

    expect(addressesIn(await ada.startGame())).toEqual(FORWARDED);
    expect(Date.now() - asked).toBeLessThan(3000);
    expect(addressesIn(await bob.expect('gameStarts'))).toEqual(FORWARDED);

    ada.household.cutLink();
    ada.household.link = 'up';
    await wait(5000);
    expect([seatsOf(ada), seatsOf(bob)]).toEqual([FORWARDED, FORWARDED]);
    expect([ways(), internet.carriers.size]).toEqual([['late'], 0]);
    expect(warningsOf(bob)).toEqual([expect.stringContaining('forwarded to your console')]);
  });

  test.each([
    ['hibernates', 'wake', 1000, TUNNELLED],
    ['hibernates', 'wake', 9000, FORWARDED],
    ['crashes', 'crashPlanet', 1000, TUNNELLED],
    ['crashes', 'crashPlanet', 9000, FORWARDED],
  ])('is sent once if the Planet %s while it is held (%s, %i ms)', async (_, fault, connectMs, expected) => {
    const { ada, bob, backend } = await connectingIn(connectMs);
    const asked = Date.now();
    const starting = ada.startGame();
    await wait(500);
    backend[fault]();

    expect(addressesIn(await starting)).toEqual(expected);
    expect(Date.now() - asked).toBeLessThan(3000);
    await wait(15_000);
    expect([ada.inbox.texts('GS:').length, bob.inbox.texts('GS:').length]).toEqual([0, 1]);
  });

  test.each([
    ['stands up', (player) => player.standUp()],
    ['logs out', (player) => player.logOut()],
  ])('is heard before the departure of a player who %s while it is held', async (_, leave) => {
    const { ada, bob } = await connectingIn(9000);
    ada.send({ type: 'startGame', name: 'Ada', table: 0 });
    await wait(500);
    await leave(bob);
    await wait(5000);

    expect(ada.inbox.texts('G').map((text) => text.slice(0, 2))).toEqual(['GS', 'GX']);
  });
});

describe('a waiting table', () => {
  test('falls back and warns if the gateways cannot reach each other, and then starts at once', async () => {
    const { ada, bob, ways } = await connectingIn(60_000);
    await wait(9000);
    expect(warningsOf(ada)).toEqual([]);

    await wait(2000);
    expect([ways(), warningsOf(ada).length, warningsOf(bob).length]).toEqual([['unreachable'], 1, 1]);

    const asked = Date.now();
    await ada.startGame();
    expect(Date.now() - asked).toBeLessThan(300);
  });

  test.each([3000, 20_000])(
    'connects once a link that missed the offer is back after %i ms',
    async (outage) => {
      const { house, sit, ways } = await createTunnelWorld();
      const ada = await sit(await house(), 'Ada');
      ada.household.cutLink();
      await sit(await house(), 'Bob');

      await wait(outage);
      ada.household.link = 'up';
      await wait(5000);
      expect([ways(), seatsOf(ada)]).toEqual([['direct'], TUNNELLED]);
    },
  );
});

describe('a game in the tunnel', () => {
  async function playing() {
    const world = await connectingIn(200);
    await world.ada.startGame();
    await settle(world.ada, world.bob);

    const isPlayable = async () => {
      expect(seatsOf(world.ada)).toEqual(TUNNELLED);
      expect(await deliveredFrom(world.ada, world.bob)).toHaveLength(1);
      expect(await deliveredFrom(world.bob, world.ada)).toHaveLength(1);
    };
    return { ...world, isPlayable };
  }

  test('goes on, under the same key, while a link is down and after the Planet has crashed', async () => {
    const { ada, backend, internet, isPlayable } = await playing();
    const carriers = [...internet.carriers];

    ada.household.cutLink();
    await wait(30_000);
    await isPlayable();

    ada.household.link = 'up';
    backend.crashPlanet();
    await wait(5000);
    await isPlayable();
    expect(carriers.every((carrier) => internet.carriers.has(carrier))).toBe(true);
  });

  test('ends once a link has been down for a minute, and at that end closes when it is back', async () => {
    const { ada, bob, isPlayable } = await playing();
    const openSockets = () => [ada, bob].map(({ household }) => household.machine.sockets.size);

    ada.household.cutLink();
    await wait(55_000);
    await isPlayable();

    await wait(10_000);
    expect(bob.inbox.texts('GX:')).toEqual(['GX:Ada:']);
    expect(openSockets()).toEqual([3, 0]);

    ada.household.link = 'up';
    await wait(60_000);
    expect(openSockets()).toEqual([0, 0]);
  });

  test('goes on at the same alias, under another key, after a gateway is killed and started', async () => {
    const { ada, internet, isPlayable } = await playing();
    const [{ attempt }] = internet.carriers;

    await ada.household.kill();
    await ada.household.start();
    await wait(1000);
    await isPlayable();
    expect([...internet.carriers].map((carrier) => carrier.attempt.key)).not.toContain(attempt.key);
  });

  test.each([
    ['while its link stays up', false],
    ['and its link', true],
  ])('is mended after the line drops %s', async (_, takesLink) => {
    const { ada, internet, isPlayable, ways } = await playing();

    internet.isDown = true;
    if (takesLink) ada.household.cutLink();
    await wait(25_000);
    expect(ways()).toEqual(['connecting']);

    internet.isDown = false;
    ada.household.link = 'up';
    await wait(5000);
    await isPlayable();
    expect(ways()).toEqual(['direct']);
  });

  test('is not begun again for ever', async () => {
    const { ada, internet } = await playing();
    internet.isDown = true;
    await wait(300_000);

    const attempts = ada.household.frames.flatMap(({ login }) => login?.pairs?.[0]?.attempt.id ?? []);
    expect(new Set(attempts).size).toBe(1 + MAX_RENEWALS);
  });
});
