import { drive, reportRun } from "../session/drive.js";
import { inSession, type SessionOptions } from "../session/session.js";
import { findRun } from "./find.js";

export function retry(id: string, options: SessionOptions): Promise<never> {
  return inSession(options, async (session) => {
    const run = await session.openFor(() => findRun(session, id));
    const result = await drive(session, run?.thread, (app, signal) =>
      app.retry(run?.executionId ?? id, { ...session.caller, signal }),
    );
    await reportRun(session, result);
  });
}
