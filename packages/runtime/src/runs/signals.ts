interface Fanout {
  readonly callbacks: Set<() => void>;
  readonly listener: () => void;
}

const fanouts = new WeakMap<AbortSignal, Fanout>();

/**
 * Calls back when the signal aborts, until the function returned is called. Any number of runs on one signal share
 * one listener, which keeps Node's leak warning quiet, and the last to leave removes it.
 */
export function onAbort(signal: AbortSignal, callback: () => void): () => void {
  const { callbacks, listener } = fanouts.get(signal) ?? listenTo(signal);
  callbacks.add(callback);
  return () => {
    callbacks.delete(callback);
    if (callbacks.size > 0) return;
    signal.removeEventListener("abort", listener);
    fanouts.delete(signal);
  };
}

function listenTo(signal: AbortSignal): Fanout {
  const callbacks = new Set<() => void>();
  const listener = (): void => {
    for (const callback of callbacks) callback();
  };
  signal.addEventListener("abort", listener);
  fanouts.set(signal, { callbacks, listener });
  return { callbacks, listener };
}
