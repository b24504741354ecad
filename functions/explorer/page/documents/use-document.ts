import { type UseQueryOptions, useQuery } from '@tanstack/react-query';
import { queryClient } from '../api.ts';
import { go, linkTo, linkWith, useRoute } from '../route.ts';
import { useWorkspace } from '../shell/workspace.ts';
import { describeText, readFile } from './files.ts';
import { findDocument, keepDocument, type OpenDocument } from './shelf.ts';

/** A longer text is kept as a file is, and the link only names it. */
const LINKED_LENGTH = 2_000;

export type Desk = ReturnType<typeof useDesk>;

/** The parameters by which a link names a document. */
export function documentParams({ id, name, content }: OpenDocument): Record<'text' | 'file', string | null> {
  return name === null ? { text: content, file: null } : { text: null, file: id };
}

export function useDesk() {
  const { viewer, changed } = useWorkspace();
  const { params } = useRoute();
  const { keyId } = viewer;
  const withKept = async (fresh: OpenDocument): Promise<OpenDocument> => {
    const { format, title, cast } = (await findDocument(keyId, fresh.id)) ?? fresh;
    return { ...fresh, format, title, cast };
  };
  const named = (text: string | null, file: string | null): UseQueryOptions<OpenDocument | null> => ({
    queryKey: ['document', text, file],
    queryFn: async () => {
      if (file) return (await findDocument(keyId, file)) ?? null;
      return text?.trim() ? withKept(await describeText(text, null)) : null;
    },
    staleTime: 'static',
  });
  const keep = async (document: OpenDocument): Promise<void> => {
    const { text, file } = documentParams(document);
    queryClient.setQueryData(named(text, file).queryKey, document);
    await keepDocument(keyId, document).catch(() =>
      changed('This browser would not store the document, so it and its cast last only until the page is closed.'),
    );
  };
  const open = async (fresh: OpenDocument): Promise<void> => {
    const document = await withKept(fresh);
    await keep(document);
    go(linkTo('try', { task: params.get('task'), by: params.get('by'), ...documentParams(document) }));
  };
  const current = useQuery(named(params.get('text'), params.get('file')));
  return {
    /** The document that the link names; null if there is none, or this browser lacks it. */
    current,
    /** Shows a changed document, and keeps it in this browser. */
    keep,
    openFile: async (file: File, encoding?: string) => open(await readFile(file, encoding)),
    async openText(text: string) {
      const fresh = await describeText(text, text.length > LINKED_LENGTH ? 'pasted.txt' : null);
      // Mending a typo makes another document, in which the cast still holds.
      const cast = (current.data?.cast ?? []).filter(({ name, aliases }) =>
        [name, ...(aliases ?? [])].some((each) => text.includes(each)),
      );
      if (fresh.name || cast.length > 0) await open({ ...fresh, cast });
      else go(linkWith({ text, file: null, part: null, at: null }));
    },
  };
}
