/** A round trip as it was last made known. */
export interface Reading {
  roundTripMs: number;
  at: number;
}

/** Each telling is a line in the log, and a request and a row at the backend. */
const MIN_GAP_BETWEEN_READINGS_MS = 60_000;
const NOTICEABLE_MS = 5;
const NOTICEABLE_SHARE = 0.25;

export function isWorthTelling(reading: Reading, told: Reading): boolean {
  const change = Math.abs(reading.roundTripMs - told.roundTripMs);
  const isNoticeable = change >= Math.max(NOTICEABLE_MS, told.roundTripMs * NOTICEABLE_SHARE);
  return isNoticeable && reading.at - told.at >= MIN_GAP_BETWEEN_READINGS_MS;
}
