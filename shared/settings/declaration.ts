import type { Kind } from './kinds.ts';

/**
 * `host` runs the backend on the operator's own machine; `backend` is the worker, wherever it runs;
 * `client` is any command that talks to a backend which it did not start; `rcon` is `ringgate rcon`.
 */
export type Part = 'host' | 'gateway' | 'backend' | 'client' | 'rcon';

export interface Declaration<Value = unknown, User extends Part = Part> {
  variable: `RINGGATE_${string}`;
  usedBy: readonly User[];
  description: string;
  kind: Kind<Value>;
  default?: Value;
  /** Says what happens when a setting with no default is left out. */
  whenUnset?: string;
  /** Another setting, without which this one is refused. */
  needs?: `RINGGATE_${string}`;
  /** Its value is never printed. */
  secret?: true;
}

export function setting<const Value, const User extends Part>(
  declaration: Declaration<Value, User> & { default: NoInfer<Value> },
): Declaration<Value, User> {
  return declaration;
}

export function optionalSetting<const Value, const User extends Part>(
  declaration: Declaration<Value, User> & { whenUnset: string },
): Declaration<Value | undefined, User> {
  return declaration;
}

/** RINGGATE_HTTP_PORT is also `--http-port`. */
export function flagOf(declaration: Declaration): string {
  return declaration.variable.replace('RINGGATE_', '--').replaceAll('_', '-').toLowerCase();
}

export function describeDefault(declaration: Declaration): string {
  return declaration.whenUnset ?? String(declaration.default);
}
