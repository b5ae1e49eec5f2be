import { randomUUID } from "node:crypto";
import type { StartOptions } from "../options.js";
import { readExecution } from "../run/run.js";
import { commandLine } from "../session/command-lines.js";
import { inSession, type SessionOptions } from "../session/session.js";
import { stderr } from "../terminal/output.js";
import { Conversation } from "./conversation.js";
import { findTextStart } from "./text-start.js";

export type ChatOptions = SessionOptions & StartOptions;

export function chat(name: string | undefined, options: ChatOptions): Promise<never> {
  const { thread = randomUUID(), owner, tenant } = options;
  return inSession(
    options,
    async (session, execution) => {
      const target = findTextStart(session.project, name, options.app);
      await session.open(target.root, "create");
      // Each turn is a new run, which needs the context values again.
      const again = commandLine(options, "chat", name, {
        thread,
        owner,
        tenant: typeof tenant === "object" ? JSON.stringify(tenant) : tenant,
        execution: options.execution,
      });
      stderr.line(stderr.colours.dim(`Ctrl-D ends the chat. To come back to it: ${again}`));
      await new Conversation(session, target, { thread, execution }).hold();
    },
    () => readExecution(options),
  );
}
