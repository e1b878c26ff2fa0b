import { describe, expect, test } from 'vitest';
import { createWorld, heardAfter, settle, tcp, udp, wait } from './world.ts';

/** The addresses of a world's first three consoles, as a console writes them. */
const [A, B, C] = [-1062731510, -1062731509, -1062731508];

const timeOf = (console, prefix) => console.inbox.unread.find(({ text }) => text.startsWith(prefix)).at;

async function enter(console, place) {
  await console.ask(`OT:${console.name}:${place}:`);
  await console.dial();
  console.inbox.clear();
  tcp(console, `IN:${console.name}:${place}:`);
}

describe('on entering', () => {
  test('the tables wait until 50 ms after their count, even if both were asked at once', async () => {
    const ada = await (await createWorld({ tables: 2 })).arrive('Ada', 'soar');
    await settle(ada);

    await enter(ada, 11);
    tcp(ada, 'AQ:Ada:');
    udp(ada, 'TQ:Ada:-1:');
    await wait(1000);

    expect(ada.inbox.texts().filter((text) => !text.startsWith('UP'))).toEqual([
      'OK:2:0:',
      'AR:2:0:',
      'TR:0:0:0:4:0,0,0:2:',
      'TR:1:0:0:4:0,0,0:2:',
    ]);
    expect(timeOf(ada, 'TR') - timeOf(ada, 'AR')).toBeGreaterThanOrEqual(50);
  });

  test('with no question they come after 2 s', async () => {
    const ada = await (await createWorld()).arrive('Ada', 'planet');
    await enter(ada, 12);
    await wait(3000);

    expect(timeOf(ada, 'TR') - timeOf(ada, 'OK')).toBe(2000);
  });

  test('none is sent from the moment that the console asks to move', async () => {
    const world = await createWorld();
    const ada = await world.arrive('Ada', 'soar');
    await settle(ada);
    world.home.linkDelay = 200;

    tcp(ada, 'OT:Ada:2:');
    expect(await heardAfter(ada, () => ada.heartbeat(), 'TR')).toEqual([]);
  });

  test('datagrams come 50 ms apart, from the port of the place', async () => {
    const ada = await (await createWorld()).arrive('Ada', 'dorobo');
    await wait(1000);

    const datagrams = ada.inbox.unread.filter(({ transport }) => transport === 'udp');
    expect(datagrams.slice(1).map(({ at }, index) => at - datagrams[index].at)).toEqual([50, 50, 50, 50, 50]);
    expect(new Set(datagrams.map(({ from }) => from))).toEqual(new Set(['dorobo']));
  });
});

describe('seats', () => {
  test('close up: the moved players are told again, and the last seat is cleared', async () => {
    const [ada, bob] = await (await createWorld()).seat('ballBubble', 'Ada', 'Bob', 'Cyd');

    expect(await heardAfter(bob, () => ada.standUp(), 'TS')).toEqual([
      `TS:0:0:1:Bob:${B}:0:`,
      `TS:0:1:1:Cyd:${C}:1:`,
      `TS:0:2:0:Cyd:${C}:2:`,
    ]);
  });

  test('a full table, a running game and an unknown table get no reply', async () => {
    const world = await createWorld();
    const [ada] = await world.seat('splash', 'Ada', 'Bob');
    const cyd = await world.arrive('Cyd', 'splash');
    await settle(cyd);

    expect(await heardAfter(cyd, () => tcp(cyd, 'TI:Cyd:0:'))).toEqual(['TR:0:2:2:2:915,915,0,0,0:2:']);
    await ada.startGame();
    await settle(cyd);
    expect(await heardAfter(cyd, () => tcp(cyd, 'TI:Cyd:0:'))).toEqual(['TR:0:3:2:2:915,915,0,0,0:2:']);
    expect(await heardAfter(cyd, () => tcp(cyd, 'TI:Cyd:5:'))).toEqual([]);
  });

  test.each([
    ['another table', (ada) => ada.sitDown(1)],
    ['asking to move', (ada) => tcp(ada, 'OT:Ada:2:')],
    ['arriving again', (ada) => tcp(ada, 'IN:Ada:12:')],
    ['a new login', (ada) => ada.logIn()],
    ['logging out', (ada) => ada.logOut()],
    ['logging out from the table', (ada) => tcp(ada, 'TRO:Ada:0:')],
    ['standing up', (ada) => ada.standUp()],
  ])('%s frees a seat, and tells the rest of a game', async (_, leave) => {
    const [ada, bob] = await (await createWorld()).play('soar', 'Ada', 'Bob');

    expect(await heardAfter(bob, () => leave(ada))).toEqual(['GX:Ada:', `TS:0:0:0:Ada:${A}:0:`]);
    expect(ada.inbox.texts('GX')).toEqual([]);
    expect([...bob.seats.keys()]).toEqual([1]);
  });

  test('standing up is answered anywhere', async () => {
    const ada = await (await createWorld()).arrive('Ada', 'planet');
    expect(await ada.ask('TO:Ada:3:')).toBe('TL:');
  });

  test('a heartbeat repeats the tables to a walker, the seats to a sitter, and neither in a game', async () => {
    const world = await createWorld({ tables: 2 });
    const ada = await world.arrive('Ada', 'soar');
    const repeated = async () => {
      await settle(ada);
      return (await heardAfter(ada, () => ada.heartbeat())).map((text) => text.slice(0, 2)).sort();
    };

    expect(await repeated()).toEqual(['TR', 'TR', 'UP']);
    await ada.sitDown(0);
    expect(await repeated()).toEqual(['TS', 'UP']);
    await ada.startGame();
    expect(await repeated()).toEqual(['UP']);
  });
});

describe('a game', () => {
  test('starts with every seat, the order and every seat again, 50 ms apart', async () => {
    const [ada, bob] = await (await createWorld()).seat('splash', 'Ada', 'Bob');
    const seats = [`TS:0:0:1:Ada:${A}:0:`, `TS:0:1:1:Bob:${B}:1:`];

    const heard = await heardAfter(bob, () => ada.startGame());
    expect(heard).toEqual([
      ...seats,
      `GS:0:2:2:2:1:2:1,Ada,${A},1,Bob,${B}:`,
      ...seats,
      'UP:10:Bob:LEEDS:0:915:1:1:1:2:1:',
    ]);
    expect(bob.inbox.unread.map(({ at }) => at - bob.inbox.unread[0].at)).toEqual([
      0, 50, 100, 150, 200, 250,
    ]);
  });

  test('a console that is between connections gets its start on the next, unless it logs in anew', async () => {
    const [ada, bob, cyd] = await (await createWorld()).seat('soar', 'Ada', 'Bob', 'Cyd');
    bob.hangUp();
    cyd.hangUp();
    await ada.startGame();

    expect(await heardAfter(bob, () => bob.dial(), 'GS')).toHaveLength(1);
    expect(await heardAfter(cyd, () => cyd.logIn(), 'GS')).toEqual([]);
  });

  test('two who start it at once get one start each', async () => {
    const players = await (await createWorld()).seat('dorobo', 'Ada', 'Bob');

    for (const player of players) tcp(player, `GQ:${player.name}:0:`);
    await wait(2000);
    expect(players.map(({ inbox }) => inbox.texts('GS').length)).toEqual([1, 1]);
  });

  test('its players hear of nobody else until they leave it, but messages still reach them', async () => {
    const world = await createWorld();
    const [ada] = await world.play('soar', 'Ada');
    const bob = await world.arrive('Bob', 'soar');
    await bob.sitDown(3);
    bob.say('Ada', 'next round?');
    await wait(2000);
    expect(ada.inbox.texts()).toEqual(['MR:Bob:Ada:next round?:']);

    const afterwards = await heardAfter(ada, () => ada.exitGame());
    expect(afterwards).toContain('TR:3:1:1:8:915,0,0:1:');
    expect(afterwards).toContain('UP:12:Bob:LEEDS:0:915:1:1:1:1:1:');
  });

  test('departures reach the others 50 ms apart, and an exit outside a game does nothing', async () => {
    const [ada, bob, cyd] = await (await createWorld()).play('soar', 'Ada', 'Bob', 'Cyd');

    await Promise.all([ada.exitGame(), bob.exitGame()]);
    await wait(1000);
    expect(timeOf(cyd, 'GX:Bob') - timeOf(cyd, 'GX:Ada')).toBe(50);
    expect(await heardAfter(ada, () => tcp(ada, 'GE:Ada:0:'))).toEqual([]);
  });
});
