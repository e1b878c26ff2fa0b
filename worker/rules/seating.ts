import type { Seating } from '../../shared/link/feeds.ts';
import type { Table } from './table.ts';

/** A table's seats with the addresses at which its players reach each other. */
export function seatingOf(table: Table): Seating {
  return {
    table: table.number,
    seats: table.seats.map(
      (seat) => seat && { player: seat.player, name: seat.name, address: seat.console.address },
    ),
  };
}
