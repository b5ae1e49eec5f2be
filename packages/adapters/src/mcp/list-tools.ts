import type { ListedTool } from "./session.js";
import { settingsOf } from "./settings.js";

/** Connects to a server that no class declares yet, given the options that one would have. */
export async function listTools(name: string, options: Record<string, unknown>): Promise<ListedTool[]> {
  const { Session } = await import("./session.js");
  const session = await Session.create(settingsOf(name, options, process.env));
  try {
    return await session.open();
  } finally {
    await session.close();
  }
}
