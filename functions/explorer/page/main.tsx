import { QueryClientProvider, useQuery } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { ApiError } from '../../../client/index.ts';
import { forgetKey, storeKey } from '../stored-key.ts';
import { client, connect, queryClient } from './api.ts';
import { VIEWER } from './shell/operations.ts';
import { recallModel } from './shell/places.ts';
import { Shell } from './shell/shell.tsx';
import { SignIn } from './shell/sign-in.tsx';
import type { Viewer } from './shell/workspace.ts';
import { Loaded } from './widgets/states.tsx';

type Session = { phase: 'signed-out'; refusal?: Error } | { phase: 'signed-in'; viewer: Viewer };

async function openSession(): Promise<Session> {
  if (!connect()) return { phase: 'signed-out' };
  // What an earlier key could see is not this one's to show.
  queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== 'session' });
  try {
    const { viewer } = await client.read(VIEWER, {});
    await recallModel();
    return { phase: 'signed-in', viewer };
  } catch (error) {
    if (!(error instanceof ApiError && error.code === 'UNAUTHENTICATED')) throw error;
    forgetKey();
    return { phase: 'signed-out', refusal: new Error('That key was not accepted. Check that you copied all of it.') };
  }
}

function App() {
  const loading = useQuery({ queryKey: ['session'], queryFn: openSession });
  const signIn = (key: string): void => {
    storeKey(key);
    loading.refetch();
  };
  const signOut = (): void => {
    forgetKey();
    loading.refetch();
  };
  return (
    <Loaded from={loading} what="the explorer">
      {(session) =>
        session.phase === 'signed-in' ? (
          <Shell viewer={session.viewer} onSignOut={signOut} />
        ) : (
          <SignIn refusal={session.refusal} busy={loading.isFetching} onKey={signIn} />
        )
      }
    </Loaded>
  );
}

createRoot(document.getElementById('root') ?? document.body).render(
  <QueryClientProvider client={queryClient}>
    <App />
  </QueryClientProvider>,
);
