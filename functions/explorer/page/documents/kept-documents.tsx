import { useMutation, useQuery } from '@tanstack/react-query';
import { linkWith } from '../route.ts';
import { useWorkspace } from '../shell/workspace.ts';
import { Button } from '../widgets/controls.tsx';
import { Failure } from '../widgets/states.tsx';
import { date } from '../wording.ts';
import { dropDocument, listDocuments } from './shelf.ts';
import { documentParams } from './use-document.ts';

export function KeptDocuments() {
  const { keyId } = useWorkspace().viewer;
  const { data = [], refetch } = useQuery({ queryKey: ['shelf'], queryFn: () => listDocuments(keyId), gcTime: 0 });
  const drop = useMutation({ mutationFn: (id: string) => dropDocument(keyId, id), onSuccess: () => refetch() });
  if (data.length === 0) return null;
  return (
    <section className="stack tight" aria-label="Kept in this browser">
      <h2 className="eyebrow">Kept in this browser</h2>
      <ul className="list card">
        {data.map((kept) => (
          <li key={kept.id} className="entry">
            <a className="clamped" href={linkWith(documentParams(kept))}>
              {kept.name ?? kept.content}
            </a>
            <span className="entry-side muted">
              {date(kept.keptAt)}
              <Button look="quiet" label={`Remove ${kept.name ?? 'this text'}`} onClick={() => drop.mutate(kept.id)}>
                Remove
              </Button>
            </span>
          </li>
        ))}
      </ul>
      <Failure error={drop.error} />
    </section>
  );
}
