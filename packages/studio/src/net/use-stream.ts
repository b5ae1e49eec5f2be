import { useEffect, useRef, useState } from "preact/hooks";

/** Messages that arrive together are drawn once. */
const BATCH_MS = 16;
const RECONNECT_MS = 1000;

/**
 * Follows server-sent events, and says whether the connection is lost. A stream begins anew after a break, which
 * `isFirst` tells. A hidden tab lets go, since a browser keeps only six connections to one server.
 */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- it names what the path sends
export function useStream<Message>(
  path: string | undefined,
  onMessages: (messages: readonly Message[], isFirst: boolean) => void,
): boolean {
  const [isLost, setIsLost] = useState(false);
  const listener = useRef(onMessages);
  listener.current = onMessages;

  useEffect(() => {
    if (path === undefined) return undefined;
    let source: EventSource | undefined;
    let retry: number | undefined;
    let batch: Message[] = [];
    let isFirst = true;
    const flush = (): void => {
      if (batch.length === 0) return;
      listener.current(batch, isFirst);
      batch = [];
      isFirst = false;
    };
    const close = (): void => {
      clearTimeout(retry);
      source?.close();
    };
    const open = (): void => {
      close();
      flush();
      if (document.hidden) return;
      isFirst = true;
      source = new EventSource(path);
      source.onopen = () => setIsLost(false);
      source.onmessage = ({ data }: MessageEvent<string>) => {
        if (batch.push(JSON.parse(data) as Message) === 1) setTimeout(flush, BATCH_MS);
      };
      source.onerror = () => {
        close();
        setIsLost(true);
        retry = setTimeout(open, RECONNECT_MS);
      };
    };
    open();
    document.addEventListener("visibilitychange", open);
    return () => {
      close();
      batch = [];
      document.removeEventListener("visibilitychange", open);
    };
  }, [path]);
  return isLost;
}
