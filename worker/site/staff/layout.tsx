import type { PropsWithChildren } from 'hono/jsx';
import { Layout, type LayoutProps } from '../components/layout.tsx';
import { Menu, type MenuItem } from '../components/menu.tsx';
import type { Markup } from '../markup.ts';

const SECTIONS: readonly MenuItem[] = [
  { path: '/staff', label: 'Overview' },
  { path: '/staff/gateways', label: 'Gateways' },
];

/** The frame of every page whose `hat` is `staff`. */
export function StaffLayout(
  props: PropsWithChildren<Pick<LayoutProps, 'title' | 'lead' | 'script'>>,
): Markup {
  return <Layout {...props} kind="staff" sidebar={<Menu label="Staff" items={SECTIONS} />} />;
}
