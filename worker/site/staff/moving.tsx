import { Card } from '../components/blocks.tsx';
import { Origin } from '../components/origin.tsx';
import type { Page } from '../page.ts';
import { StaffLayout } from './layout.tsx';

export const moving: Page = {
  path: '/staff/moving',
  hat: 'staff',

  show: () => (
    <StaffLayout title="Import and backup">
      <Card title="These are commands">
        <p>
          They take many small steps, so they run in a terminal, in Ringgate's folder. On the machine that
          hosts this planet they find it by themselves. Anywhere else, first name it:
        </p>
        <pre class="commands">
          export RINGGATE_BACKEND=
          <Origin />
          {'\nexport RINGGATE_ADMIN_TOKEN=your-admin-token'}
        </pre>
      </Card>

      <Card title="Back up">
        <p>Saves everything in one file. It holds birthdays and password hashes, so keep it private.</p>
        <pre class="commands">npx ringgate backup planet.backup</pre>
      </Card>
      <Card title="Restore">
        <p>
          Replaces everything with a backup. A planet that has players also needs <code>--force</code>.
        </p>
        <pre class="commands">npx ringgate restore planet.backup</pre>
      </Card>
      <Card title="Import from the C server">
        <p>Brings in its accounts and results. The first line only reports what would happen.</p>
        <pre class="commands">
          {'npx ringgate import planetring.db --dry-run\nnpx ringgate import planetring.db'}
        </pre>
      </Card>
      <Card title="Pages and images">
        <p>Copies your own files to a folder, or from one.</p>
        <pre class="commands">{'npx ringgate pages pull my-pages\nnpx ringgate pages push my-pages'}</pre>
      </Card>
    </StaffLayout>
  ),
};
