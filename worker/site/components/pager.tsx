import type { Markup } from '../markup.ts';
import { useScene } from '../scene.ts';

export const PAGE_LENGTH = 25;

/** Leads through a list that was asked for with `visit.offset`. `length` is its limit. */
export function Pager({
  of,
  length = PAGE_LENGTH,
}: {
  of: { nextOffset: number | null };
  length?: number;
}): Markup | null {
  const { url } = useScene();
  const offset = Number(url.searchParams.get('offset'));
  if (offset === 0 && of.nextOffset === null) return null;

  function pathAt(other: number): string {
    const query = new URLSearchParams(url.search);
    query.set('offset', String(Math.max(0, other)));
    return `?${query}`;
  }

  return (
    <nav class="row" aria-label="Pages">
      {offset > 0 && (
        <a class="button quiet" rel="prev" href={pathAt(offset - length)}>
          Previous page
        </a>
      )}
      {of.nextOffset !== null && (
        <a class="button quiet" rel="next" href={pathAt(of.nextOffset)}>
          Next page
        </a>
      )}
    </nav>
  );
}
