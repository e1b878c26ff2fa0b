import { OWNER_LINK_PATH } from '../../../shared/api.ts';
import { redeemOwnerLink } from '../../api/routes/owner-links.ts';
import { Card } from '../components/blocks.tsx';
import { Form } from '../components/form.tsx';
import { Layout } from '../components/layout.tsx';
import { keepToken } from '../cookies.ts';
import type { Page } from '../page.ts';

export const ownerEntry: Page = {
  path: OWNER_LINK_PATH,

  show: () => (
    <Layout title="The owner's door" kind="narrow">
      <Card>
        <p>This link signs you in as the owner of the planet. It works once.</p>
        <Form action="enter" submit="Sign in as the owner" />
      </Card>
    </Layout>
  ),

  actions: {
    async enter(visit) {
      const session = await visit.ask(redeemOwnerLink, { body: { code: visit.query('code') ?? '' } });
      keepToken(visit.context, 'staff', session);
      return { say: 'You are signed in as the owner.', goTo: '/staff' };
    },
  },
};
