import type { Pause } from "@agboss/runtime";
import type { ElicitRequestFormParams, ElicitResult } from "@modelcontextprotocol/sdk/types.js";

/** Shows the client's user a form. */
export type Elicit = (form: ElicitRequestFormParams) => Promise<ElicitResult>;

export interface Decision {
  readonly approved: boolean;
  readonly reason?: string | undefined;
}

const FORM: ElicitRequestFormParams["requestedSchema"] = {
  type: "object",
  properties: {
    approved: { type: "boolean", title: "Approve" },
    reason: { type: "string", title: "If not, why" },
  },
  required: ["approved"],
};

/** Undefined if they gave no decision: the form was dismissed, came back empty, or never came back. */
export async function askUser(
  elicit: Elicit,
  app: string,
  { summary }: Pause,
): Promise<Decision | undefined> {
  const form = { message: `${app} asks for your approval of ${summary}`, requestedSchema: FORM };
  const { action, content } = await elicit(form).catch((): ElicitResult => ({ action: "cancel" }));
  if (action === "decline") return { approved: false };
  const { approved, reason } = content ?? {};
  if (action !== "accept" || typeof approved !== "boolean") return undefined;
  return { approved, reason: typeof reason === "string" && reason !== "" ? reason : undefined };
}
