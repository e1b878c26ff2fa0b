/** Each telling is a line in the log, and a request and a row at the backend. */
const SHORTEST_GAP_MS = 60_000;
const NOTICEABLE_MS = 5;
const NOTICEABLE_SHARE = 0.25;

/** Whether a round trip has moved enough, and long enough after the one that was last told. */
export function isWorthTelling(roundTripMs: number, toldMs: number, sinceToldMs: number): boolean {
  const isNoticeable = Math.abs(roundTripMs - toldMs) >= Math.max(NOTICEABLE_MS, toldMs * NOTICEABLE_SHARE);
  return isNoticeable && sinceToldMs >= SHORTEST_GAP_MS;
}
