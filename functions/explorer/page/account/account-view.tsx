import { useQuery } from '@tanstack/react-query';
import { client, liveList } from '../api.ts';
import { useRoute } from '../route.ts';
import { useWorkspace } from '../shell/workspace.ts';
import { LinkSelect } from '../widgets/controls.tsx';
import { Heading } from '../widgets/layout.tsx';
import { Loaded, NeedsScope } from '../widgets/states.tsx';
import { monthText } from '../wording.ts';
import { Keys } from './keys.tsx';
import { Usage } from './usage.tsx';

const MONTHS_OFFERED = 24;

function recentMonths(): string[] {
  const now = new Date();
  return Array.from({ length: MONTHS_OFFERED }, (_, back) =>
    new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() - back)).toISOString().slice(0, 7),
  );
}

export function AccountView() {
  const { scopes } = useWorkspace().viewer;
  const months = recentMonths();
  const month = useRoute().params.get('month') ?? months[0];
  const options = [...new Set([...months, month])].map((each) => [each, monthText(each)] as const);
  const keys = useQuery({ ...liveList('keys', () => client.keys()), enabled: scopes.includes('ADMIN') });
  return (
    <>
      <Heading
        title="Usage and keys"
        tools={<LinkSelect label="Month (UTC)" param="month" value={month} options={options} />}
      >
        One prediction is one anaphor resolved, one form chosen or one question answered. Exploring is free.
      </Heading>
      {scopes.includes('READ') ? <Usage month={month} /> : <NeedsScope scope="READ" />}
      {scopes.includes('ADMIN') ? (
        <Loaded from={keys} what="keys">
          {(all) => <Keys keys={all} />}
        </Loaded>
      ) : (
        <p className="note">Keys and statements need a key with the ADMIN scope.</p>
      )}
    </>
  );
}
