import { getHeapStatistics, setFlagsFromString } from 'node:v8';

/** Reached at about a thousand players. */
const CROWDED_HEAP_BYTES = 32 * 1024 * 1024;

/**
 * A gateway makes much short-lived garbage and keeps little. Left alone, V8 answers that with a young generation
 * of 32 MB and an optimising compiler that holds 10 more, which is a lot for a Raspberry Pi that serves one console.
 */
export function favourMemoryUntilCrowded(): void {
  setFlagsFromString('--semi-space-growth-factor=1');
  setFlagsFromString('--heap-growing-percent=10');
  setFlagsFromString('--optimize-for-size');
  setFlagsFromString('--no-opt');

  const watch = setInterval(() => {
    if (getHeapStatistics().used_heap_size < CROWDED_HEAP_BYTES) return;
    clearInterval(watch);
    favourSpeed();
  }, 1000).unref();
}

/**
 * A game's own datagrams pass through a tunnel, so every pause shows. But at 60 a second, V8 would take minutes
 * to find their path worth optimising. This makes it seconds.
 */
export function favourLatency(): void {
  const nodeRelease = Number.parseInt(process.versions.node, 10);

  favourSpeed();
  setFlagsFromString(nodeRelease <= 20 ? '--interrupt-budget=4000' : '--invocation-count-for-turbofan=100');
}

/** V8's own defaults. */
function favourSpeed(): void {
  setFlagsFromString('--semi-space-growth-factor=2');
  setFlagsFromString('--heap-growing-percent=0');
  setFlagsFromString('--no-optimize-for-size');
  setFlagsFromString('--opt');
}
