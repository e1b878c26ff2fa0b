import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { type Keying, keysFor } from './keys.ts';
import { ReplayWindow } from './replay-window.ts';

/** Quick without AES instructions, which a Raspberry Pi lacks. */
const ALGORITHM = 'chacha20-poly1305';

/** No STUN message begins with this bit, and the two share a socket. */
const MARK = 0x80;
const SALT_BYTES = 6;
const NUMBER_BYTES = 6;
const HEADER_BYTES = 1 + SALT_BYTES + NUMBER_BYTES;
const TAG_BYTES = 16;

/** Seals datagrams for the other gateway, and opens each of its own once. The header after the mark is the nonce. */
export class Cipher {
  private readonly keys: { own: Buffer; mates: Buffer };
  /** Keeps nonces apart even if a gateway that has restarted were given the same key. */
  private readonly salt = randomBytes(SALT_BYTES);
  private readonly window = new ReplayWindow();
  private sent = 0;

  constructor(keying: Keying) {
    this.keys = keysFor('datagrams', keying);
  }

  seal(plain: Buffer): Buffer {
    const header = Buffer.alloc(HEADER_BYTES, MARK);
    this.salt.copy(header, 1);
    header.writeUIntBE(this.sent++, 1 + SALT_BYTES, NUMBER_BYTES);

    const cipher = createCipheriv(ALGORITHM, this.keys.own, header.subarray(1), { authTagLength: TAG_BYTES });
    return Buffer.concat([header, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
  }

  /** Null for whatever is forged, damaged or repeated. */
  open(sealed: Buffer): Buffer | null {
    if (sealed.length < HEADER_BYTES + TAG_BYTES || sealed[0] !== MARK) return null;

    const nonce = sealed.subarray(1, HEADER_BYTES);
    const decipher = createDecipheriv(ALGORITHM, this.keys.mates, nonce, { authTagLength: TAG_BYTES });
    decipher.setAuthTag(sealed.subarray(-TAG_BYTES));
    const plain = decipher.update(sealed.subarray(HEADER_BYTES, -TAG_BYTES));

    try {
      decipher.final();
    } catch {
      return null;
    }
    return this.window.admits(nonce.readUIntBE(SALT_BYTES, NUMBER_BYTES)) ? plain : null;
  }
}
