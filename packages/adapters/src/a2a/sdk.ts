import { AgbossError } from "@agboss/runtime";

/** The SDK is an optional peer, so nothing imports more than its types until this is called. */
export async function loadSdk<Module>(load: () => Promise<Module>): Promise<Module> {
  try {
    return await load();
  } catch (cause) {
    if ((cause as { code?: unknown }).code !== "ERR_MODULE_NOT_FOUND") throw cause;
    throw new AgbossError(
      "a2a.missing-sdk",
      "A2A needs @a2a-js/sdk. Install it with `npm install @a2a-js/sdk`.",
    );
  }
}
