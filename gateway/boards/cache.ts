export interface Copy {
  body: Uint8Array;
  etag: string | null;
  /** Until when it may be served without asking the backend. */
  freshUntil: number;
  /** Whether a player who is logged in would get another page under this name. */
  isForVisitorsOnly: boolean;
}

/** Holds the public files that were read last. A stale copy stays, for when the backend is away. */
export class Cache {
  readonly #capacity: number;
  /** The least recently used comes first. */
  readonly #copies = new Map<string, Copy>();

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  get(name: string): Copy | undefined {
    const copy = this.#copies.get(name);
    if (copy !== undefined) this.set(name, copy);
    return copy;
  }

  set(name: string, copy: Copy): void {
    this.#copies.delete(name);
    this.#copies.set(name, copy);

    const [oldest] = this.#copies.keys();
    if (oldest !== undefined && this.#copies.size > this.#capacity) this.#copies.delete(oldest);
  }

  delete(name: string): void {
    this.#copies.delete(name);
  }
}
