// The servers that the service tests start. Those modules are TypeScript, which Node 20 cannot load.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const built = new URL("../.generated/servers.js", import.meta.url);
await build({
  stdin: {
    contents: 'export * from "./postgres-server.js"; export * from "./temporal-server.js";',
    resolveDir: fileURLToPath(new URL("../../tests/services", import.meta.url)),
  },
  outfile: fileURLToPath(built),
  bundle: true,
  platform: "node",
  format: "esm",
});

export const { startServer, startTemporal } = await import(built.href);
