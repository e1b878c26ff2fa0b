import { listAuditLog } from '../../api/routes/audit.ts';
import { Card } from '../components/blocks.tsx';
import { Pager } from '../components/pager.tsx';
import type { Page } from '../page.ts';
import { Deeds } from './deeds.tsx';
import { StaffLayout } from './layout.tsx';

export const auditLog: Page = {
  path: '/staff/audit',
  hat: 'staff',

  async show(visit) {
    const log = await visit.ask(listAuditLog, { query: { offset: visit.offset } });

    return (
      <StaffLayout title="Audit log">
        <Card>
          <Deeds entries={log.items} />
          <Pager of={log} />
        </Card>
      </StaffLayout>
    );
  },
};
