/** A web page can make a browser post anything to the game's ports, but not without such a first line. */
export function startsLikeHttp(text: string): boolean {
  return /^[A-Z]{3,7} [/*]/.test(text);
}
