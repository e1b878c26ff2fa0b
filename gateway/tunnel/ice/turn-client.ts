import { classes, Message, parseMessage, TurnProtocol } from 'werift-ice';
import type { TurnAccess } from '../../../shared/link/tunnel.ts';
import { splitServer, type Transport } from './werift.ts';

interface Internals {
  handleSTUNMessage: Transport['onData'];
}

/** Seconds. A permission lasts five minutes, and only a channel's renewal renews it. */
const CHANNEL_RENEWAL = 240;

const SIGNATURES = ['MESSAGE-INTEGRITY', 'FINGERPRINT'];

/** werift-ice's client, but one that outlives its nonce and leaves it to its owner to renew the allocation. */
export function createTurnClient(access: TurnAccess, lifetime: number, transport: Transport): TurnProtocol {
  const { server, username, password } = access;
  const client = new TurnProtocol(splitServer(server), username, password, lifetime, transport, {
    channelRefreshTime: CHANNEL_RENEWAL,
  });

  Reflect.set(client, 'refresh', () => {});
  hearRefusals(client);
  signRepeatsAfresh(client);
  renewChannelsInPassing(client);
  return client;
}

/** After ten minutes coturn refuses a request for its stale nonce. It signs no refusal, so that would be ignored. */
function hearRefusals(client: TurnProtocol): void {
  const internals = client as unknown as Internals;
  const handle = internals.handleSTUNMessage.bind(client);

  internals.handleSTUNMessage = (bytes, from) => {
    const message = parseMessage(bytes);
    const refused = message?.messageClass === classes.ERROR && client.transactions[message.transactionIdHex];

    if (refused) Reflect.set(refused, 'integrityKey', undefined);
    handle(bytes, from);
  };
}

/** A request that is repeated with the new nonce would be signed with its old signature still inside. */
function signRepeatsAfresh(client: TurnProtocol): void {
  const send = client.request.bind(client);

  client.request = (request, ...rest) => {
    const unsigned = new Message(request.messageMethod, request.messageClass, request.transactionId);
    for (const name of request.attributesKeys.filter((each) => !SIGNATURES.includes(each))) {
      unsigned.setAttribute(name, request.getAttributeValue(name));
    }
    return send(unsigned, ...rest);
  };
}

/** A channel is still good while it is being renewed, but a game's datagrams would wait for the server's answer. */
function renewChannelsInPassing(client: TurnProtocol): void {
  const bindIfDue = client.getChannel.bind(client);
  const bound = new Map<string, Awaited<ReturnType<typeof bindIfDue>>>();

  client.getChannel = async (peer) => {
    const binding = bindIfDue(peer);
    const channel = bound.get(String(peer)) ?? (await binding);
    bound.set(String(peer), channel);

    // The next datagram tries again.
    binding.catch(() => {});
    return channel;
  };
}
