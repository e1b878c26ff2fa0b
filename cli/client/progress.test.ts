import { expect, test } from 'vitest';
import { withProgress } from './progress.ts';

async function written(isTTY, total, work) {
  const texts = [];
  await withProgress('Results', total, work, { isTTY, write: (text) => texts.push(text) }).catch(() => {});
  return texts;
}

test('a log gets one plain line for each tenth', async () => {
  const lines = await written(false, 1000, async (advance) => {
    for (let step = 0; step < 1000; step++) advance();
  });

  expect(lines).toHaveLength(10);
  expect(lines.at(-1)).toBe('Results: 1000 of 1000\n');
});

test('a terminal gets a bar, which is wiped even if the work fails', async () => {
  const texts = await written(true, 4, async (advance) => {
    advance(2);
    throw new Error('failed');
  });

  expect(texts.slice(1)).toEqual(['\r\x1b[KResults [############------------] 2 of 4', '\r\x1b[K']);
});

test('no work shows nothing', async () => {
  expect(await written(true, 0, async (advance) => advance(0))).toEqual([]);
});
