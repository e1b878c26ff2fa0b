// The console's buffers are unknown, and one player's text must not crash another's console.

export const MAX_MESSAGE_LENGTH = 255;
export const MAX_SHARED_REGION_LENGTH = 24;

function shortAndClean(text: string, length: number): string {
  return [...text]
    .filter((character) => character >= ' ')
    .slice(0, length)
    .join('');
}

export function regionForOthers(region: string): string {
  return shortAndClean(region, MAX_SHARED_REGION_LENGTH);
}

export function messageForOthers(text: string): string {
  return shortAndClean(text, MAX_MESSAGE_LENGTH);
}
