import { AgbossError, loadPeer } from "@agboss/runtime";

/** The SDK is an optional peer, so nothing imports more than its types until this is called. */
export function loadSdk<Module>(load: () => Promise<Module>): Promise<Module> {
  return loadPeer(
    load,
    () =>
      new AgbossError("a2a.missing-sdk", "A2A needs @a2a-js/sdk. Install it with `npm install @a2a-js/sdk`."),
  );
}
