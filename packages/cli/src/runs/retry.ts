import { drive, reportRun } from "../session/drive.js";
import { inSession, type SessionOptions } from "../session/session.js";

export function retry(executionId: string, options: SessionOptions): Promise<never> {
  return inSession(options, async (session) => {
    const run = await session.openFor(() => session.app.runs.get(executionId, { tenant: options.tenant }));
    const result = await drive(session, run?.thread, (app, signal) =>
      app.retry(executionId, { ...session.caller, signal }),
    );
    await reportRun(session, result);
  });
}
