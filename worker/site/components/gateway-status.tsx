import type { GatewayStatus } from '../../../shared/link/standing.ts';
import type { Markup } from '../markup.ts';
import { Badge } from './blocks.tsx';

const LOOKS = {
  pending: { tone: 'caution', words: 'Awaits approval' },
  approved: { tone: 'good', words: 'Approved' },
  revoked: { tone: undefined, words: 'Revoked' },
  banned: { tone: 'bad', words: 'Banned' },
} as const;

export function GatewayStatusBadge({ of }: { of: GatewayStatus }): Markup {
  return <Badge tone={LOOKS[of].tone}>{LOOKS[of].words}</Badge>;
}
