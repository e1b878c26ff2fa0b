/** What the local host needs of `wrangler.toml`. */
export interface WorkerConfig {
  compatibilityDate: string;
  compatibilityFlags: string[];
  vars: Record<string, string | number | boolean>;
  /** Each Durable Object binding, and its class. */
  objectClasses: Record<string, string>;
}

/** From the host to the runtime's process. Secrets travel this way, where no process list shows them. */
export interface RuntimeOrder {
  objectsFolder: string;
  variables: Record<string, string>;
}

/** The process's one answer. */
export type RuntimeReport = { port: number } | { failure: string };
