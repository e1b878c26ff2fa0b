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

/** V8's own defaults. */
export function favourSpeed(): void {
  setFlagsFromString('--semi-space-growth-factor=2');
  setFlagsFromString('--heap-growing-percent=0');
  setFlagsFromString('--no-optimize-for-size');
  setFlagsFromString('--opt');
}
