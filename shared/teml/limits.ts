/** A reply is 12,288 bytes at most, of which its header takes 8. */
export const MAX_FILE_BYTES = 12_280;

export const MAX_COORDINATE = 359;
export const MAX_IMAGE_SIDE = 256;

/** The longest name that consoles are known to ask for. */
export const MAX_NAME_LENGTH = 22;

/** Whether the console wraps lines is unknown, so pages break their own at this many characters. */
export const LINE_LENGTH = 34;

/** The column of text at which a `TAB` to this coordinate lands, if every character is equally wide. */
export function columnAt(x: number): number {
  return Math.round((x * LINE_LENGTH) / (MAX_COORDINATE + 1));
}
