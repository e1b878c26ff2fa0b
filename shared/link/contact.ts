import * as z from 'zod';

/** What a gateway knows of a console's line. The backend decides what follows from it. */
export const contactSchema = z.object({
  /** Which of the backend's limits have passed since the console last said anything. */
  silence: z.enum(['none', 'short', 'long', 'final']),
  /** No datagram has come for the long limit. */
  udpSilent: z.boolean(),
  /** No TCP connection has been open for the limit of that name. */
  disconnected: z.boolean(),
});

export type Contact = z.infer<typeof contactSchema>;

/** In milliseconds. */
export interface SilenceLimits {
  short: number;
  long: number;
  final: number;
  disconnected: number;
}

export function isSameContact(one: Contact, other: Contact): boolean {
  return (
    one.silence === other.silence &&
    one.udpSilent === other.udpSilent &&
    one.disconnected === other.disconnected
  );
}
