import { type Dns, startDns } from '../../gateway/dns/index.ts';
import { type Gateway, startGateway } from '../../gateway/gateway.ts';
import type { Log } from '../../shared/log.ts';
import { OperatorError } from '../../shared/operator-error.ts';
import { mapPorts, type Ports, STANDARD_PORTS } from '../../shared/ports.ts';
import type { Settings } from '../../shared/settings/index.ts';
import { VERSION } from '../installation.ts';
import { type Backend, startBackend } from './backend.ts';
import { startWhole } from './teardown.ts';

const LINK_PATIENCE_MS = 30_000;

export interface ServerOptions {
  settings: Settings;
  log: Log;
  /** In place of the game's own. A 0 takes any free port. */
  ports?: Ports;
}

export interface Server extends Backend {
  /** The ports that the gateway really has. */
  ports: Ports;
  gateway: Gateway;
  dns: Dns | undefined;
}

/** A backend, a gateway linked to it, and DNS. It resolves once a console can log in. */
export function startServer({ settings, log, ports }: ServerOptions): Promise<Server> {
  const { host, portOffset, dnsPort, dnsUpstream } = settings;

  return startWhole(async (teardown) => {
    let gateway: Gateway | undefined;

    const backend = await startBackend({ settings, log, isHealthy: () => gateway?.isLinked() ?? false });
    teardown.add(backend.stop);

    gateway = await startGateway({
      host,
      ports: ports ?? mapPorts(STANDARD_PORTS, (port) => port + portOffset),
      backend: backend.url,
      token: backend.gatewayToken,
      version: VERSION,
      log,
    });
    teardown.add(gateway.stop);
    await untilLinked(gateway);

    const dns = settings.dns
      ? await startDns({ host, port: dnsPort, upstream: dnsUpstream, log })
      : undefined;
    teardown.add(() => dns?.stop());

    return { ...backend, ports: gateway.ports, gateway, dns, stop: teardown.run };
  });
}

function untilLinked(gateway: Gateway): Promise<void> {
  return new Promise((resolve, reject) => {
    const failure = new OperatorError('The gateway could not link to the backend; the log above says why.');
    const timer = setTimeout(reject, LINK_PATIENCE_MS, failure);
    void gateway.linked.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
