// Taken now, so that a test which fakes the timers later does not stop a wait for another process.
const { setTimeout } = globalThis;

/** Waits in real time, whatever the app's clock says. */
export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
