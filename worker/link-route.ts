import { Hono } from 'hono';
import type { BackendFrame, Refusal } from '../shared/link/backend-frames.ts';
import { SERVED_LINK_VERSIONS } from '../shared/link/link.ts';
import { OPERATORS_STANDING } from '../shared/link/standing.ts';
import { type Env, planetOf } from './env.ts';
import { bearerToken, identifyGateway, seenAddressOf } from './gateway-tokens.ts';
import type { Admission } from './rules/household.ts';

/** Version and token are checked here, so that a stranger's request never costs an object's quota. */
export const linkRoute = new Hono<{ Bindings: Env }>().get('/', async (context) => {
  if (context.req.header('Upgrade')?.toLowerCase() !== 'websocket') {
    return context.text('This is where gateways link, by WebSocket.\n', 426);
  }

  const version = Number(context.req.query('version'));
  if (!SERVED_LINK_VERSIONS.includes(version)) {
    const reason = `The backend speaks link version ${SERVED_LINK_VERSIONS.join(' or ')}, and this gateway does not. Update the backend.`;
    return refuse({ code: 'unknown-version', reason, retry: true });
  }

  const gateway = await identifyGateway(context.env, bearerToken(context.req.raw));
  if (gateway === null) {
    return refuse({
      code: 'bad-token',
      reason: "The backend does not know this gateway's token.",
      retry: true,
    });
  }

  const admission: Admission = { standing: OPERATORS_STANDING, seenAddress: seenAddressOf(context.req.raw) };
  const query = new URLSearchParams({ gateway: String(gateway), admission: JSON.stringify(admission) });
  return planetOf(context.env).fetch(`http://planet/link?${query}`, {
    headers: { Upgrade: 'websocket' },
  });
});

/** A refusal travels as a frame, since a proxy on the way may rewrite an HTTP error. */
function refuse(refusal: Refusal): Response {
  const { 0: client, 1: server } = new WebSocketPair();
  const frames: BackendFrame[] = [{ type: 'refused', ...refusal }];

  server.accept();
  server.send(JSON.stringify(frames));
  server.close(1008, refusal.code);
  return new Response(null, { status: 101, webSocket: client });
}
