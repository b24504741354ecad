import { type RefObject, useEffect, useEffectEvent, useLayoutEffect, useState } from 'react';

/** A value being edited, which gives way whenever the applied one changes, as on going Back. */
export function useDraft<Value>(applied: Value): [Value, (draft: Value) => void] {
  const [state, setState] = useState({ applied, draft: applied });
  if (state.applied !== applied) setState({ applied, draft: applied });
  return [state.draft, (draft) => setState({ applied, draft })];
}

export function useSize(element: RefObject<HTMLElement | null>) {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setSize({ width: contentRect.width, height: contentRect.height }),
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return size;
}

/** Takes files dropped anywhere on the page, since a near miss would make the browser open them. True while they hover. */
export function useFileDrop(onFiles: (files: FileList) => void): boolean {
  const [isHovering, setHovering] = useState(false);
  const onDrop = useEffectEvent(onFiles);
  useEffect(() => {
    const listening = new AbortController();
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setHovering(event.type === 'dragover');
      if (event.type === 'drop') onDrop(event.dataTransfer.files);
    };
    for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, onDrag, listening);
    return () => listening.abort();
  }, []);
  return isHovering;
}
