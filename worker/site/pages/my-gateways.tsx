import { listMyGateways, revokeMyGateway } from '../../api/routes/own-gateways.ts';
import { Card } from '../components/blocks.tsx';
import { Form } from '../components/form.tsx';
import { GatewayStatusBadge } from '../components/gateway-status.tsx';
import { Layout } from '../components/layout.tsx';
import { Listing } from '../components/listing.tsx';
import { Pager } from '../components/pager.tsx';
import { Day } from '../components/time.tsx';
import type { Page } from '../page.ts';

export const myGateways: Page = {
  path: '/account/gateways',
  hat: 'player',

  async show(visit) {
    const gateways = await visit.ask(listMyGateways, { query: { offset: visit.offset } });

    return (
      <Layout title="My gateways" lead="Revoke any that you no longer use." kind="reading">
        <Card>
          <Listing
            rows={gateways.items}
            empty={<a href="/connect">You have joined none. See how to connect.</a>}
            columns={[
              { title: 'Gateway', cell: ({ id, name }) => `${id}. ${name}` },
              { title: 'Joined', cell: ({ createdAt }) => createdAt && <Day of={createdAt} /> },
              { title: 'Status', cell: ({ status }) => <GatewayStatusBadge of={status} /> },
              {
                title: '',
                cell: ({ id, name, status }) =>
                  (status === 'pending' || status === 'approved') && (
                    <Form
                      action="revoke"
                      subject={id}
                      submit="Revoke"
                      tone="danger"
                      confirm={`Revoke ${name} for good?`}
                    />
                  ),
              },
            ]}
          />
        </Card>
        <Pager of={gateways} />
      </Layout>
    );
  },

  actions: {
    async revoke(visit, form) {
      await visit.ask(revokeMyGateway, { params: { id: Number(form.subject) } });
      return { say: 'The gateway is revoked.' };
    },
  },
};
