import { banAddress, listBans } from '../../api/routes/bans.ts';
import { Card } from '../components/blocks.tsx';
import { Input } from '../components/fields.tsx';
import { Form } from '../components/form.tsx';
import { Pager } from '../components/pager.tsx';
import type { Page } from '../page.ts';
import { Bans, BanTerms, lift, readBanTerms } from './ban-parts.tsx';
import { StaffLayout } from './layout.tsx';

export const banList: Page = {
  path: '/staff/bans',
  hat: 'staff',

  async show(visit) {
    const bans = await visit.ask(listBans, { query: { offset: visit.offset } });

    return (
      <StaffLayout title="Bans">
        <Card title="In force" aside={<a href="/staff/players">Find a player to ban</a>}>
          <Bans of={bans.items} />
          <Pager of={bans} />
        </Card>
        <Card title="Ban an address">
          <Form action="ban" submit="Ban the address" tone="danger">
            <Input
              name="address"
              label="Public address"
              value={visit.query('address')}
              hint="This shuts out everyone who shares it."
              required
            />
            <BanTerms />
          </Form>
        </Card>
      </StaffLayout>
    );
  },

  actions: {
    lift,

    async ban(visit, form) {
      const { address } = await visit.ask(banAddress, {
        body: { ...form.texts('address'), ...readBanTerms(form) },
      });
      return { say: `${address} is banned.`, goTo: '/staff/bans' };
    },
  },
};
