/**
 * Runs work under a signal of its own, which aborts with any of those given. No listener stays on them afterwards,
 * and MCP's SDK, which never removes its own, sees only the short-lived one.
 */
export async function withSignals<Result>(
  signals: readonly AbortSignal[],
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const firstAborted = (): AbortSignal | undefined => signals.find(({ aborted }) => aborted);
  firstAborted()?.throwIfAborted();
  const controller = new AbortController();
  // The server is sent this reason, so it is not the caller's, which may say anything.
  const abort = (): void => controller.abort("The client cancelled the call.");
  for (const signal of signals) signal.addEventListener("abort", abort);
  try {
    return await work(controller.signal);
  } catch (error) {
    firstAborted()?.throwIfAborted();
    throw error;
  } finally {
    for (const signal of signals) signal.removeEventListener("abort", abort);
  }
}

/** Stops waiting when the signal aborts. The work goes on. */
export function untilAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(new Error("The wait was aborted."));
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.finally(() => signal.removeEventListener("abort", abort)).then(resolve, reject);
  });
}

/** Whether the work settles in time. The timer keeps the process alive only while it is needed. */
export function settlesWithin(work: Promise<unknown>, milliseconds: number): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, milliseconds, false);
    const settled = (): void => {
      clearTimeout(timer);
      resolve(true);
    };
    work.then(settled, settled);
  });
}
