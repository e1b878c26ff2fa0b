import { type Address, isPrivateAddress } from '../../shared/address.ts';
import type { Seating } from '../../shared/link/feeds.ts';
import { gatewayAddress, type Household, publicAddressOf } from './household.ts';
import type { GatewayId } from './login.ts';
import { type Sitter, sittersOf, type Table } from './table.ts';

export type Households = (gateway: GatewayId) => Household;

/** Why a player's table-mates will not be able to reach them. */
export type Obstacle = 'noPublicAddress' | 'sharedRouter';

/** A mate's private address would be somebody else's on the receiver's own network. */
const NOWHERE: Address = '0.0.0.0';

/** A table's seats with the addresses at which one of its players reaches each. */
export function seatingFor(receiver: Sitter, table: Table, households: Households): Seating {
  const addressOf = (sitter: Sitter): Address => {
    const isAtHome =
      sitter.player === receiver.player ? !spansHouseholds(table) : areNeighbours(sitter, receiver);
    return isAtHome ? sitter.console.address : outsideAddress(sitter, households);
  };

  return {
    table: table.number,
    seats: table.seats.map(
      (seat) => seat && { player: seat.player, name: seat.name, address: addressOf(seat) },
    ),
  };
}

/** A game keeps the addresses that it began with, whoever leaves and whatever becomes of their gateways. */
export function seatingDuringGame(atStart: Seating, table: Table): Seating {
  return { ...atStart, seats: atStart.seats.map((entry, seat) => (table.seats[seat] ? entry : null)) };
}

export function obstacleFor(sitter: Sitter, table: Table, households: Households): Obstacle | null {
  if (!spansHouseholds(table)) return null;

  const publicAddress = ({ console }: Sitter): Address | null =>
    publicAddressOf(console.address, households(console.gateway));

  const own = publicAddress(sitter);
  if (own === null) return 'noPublicAddress';

  // A console's ports are fixed, and a router can forward each to one console only.
  const sharers = sittersOf(table).filter((other) => publicAddress(other) === own);
  return sharers.length > 1 ? 'sharedRouter' : null;
}

function spansHouseholds(table: Table): boolean {
  const [first, ...others] = sittersOf(table);
  return first !== undefined && others.some((other) => !areNeighbours(first, other));
}

function areNeighbours({ console: one }: Sitter, { console: other }: Sitter): boolean {
  return one.gateway === other.gateway && isPrivateAddress(one.address) && isPrivateAddress(other.address);
}

function outsideAddress({ console }: Sitter, households: Households): Address {
  const household = households(console.gateway);
  return publicAddressOf(console.address, household) ?? gatewayAddress(household) ?? NOWHERE;
}
