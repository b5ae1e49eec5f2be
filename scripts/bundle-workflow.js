// Writes `dist/temporal/`: the Temporal workflow as one module, and bundled with the SDK that the workspace has.
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { build } from "esbuild";

const require = createRequire(import.meta.url);
const MODULE = "dist/temporal/workflow.js";

/** The SDK insists on a source map. A real one would hold this machine's paths, and slow a worker's start. */
const NO_MAP = { version: 3, file: "bundle.js", sources: [], names: [], mappings: "" };

/** Gives the files that went into the bundle. */
export async function bundleWorkflow() {
  await build({
    entryPoints: ["packages/adapters/src/temporal/workflow/index.ts"],
    outfile: MODULE,
    bundle: true,
    format: "esm",
    target: "es2023",
    external: ["@temporalio/workflow"],
    logLevel: "warning",
  });
  const { version } = require("@temporalio/worker/package.json");
  writeFileSync("dist/temporal/sdk-version.txt", version);

  // The SDK's bundler takes several seconds, and the workflow seldom changes.
  const hash = createHash("sha256")
    .update(version)
    .update(readFileSync(MODULE))
    .update(readFileSync(new URL(import.meta.url)));
  const cache = join("node_modules/.cache/agboss-workflow", hash.digest("hex").slice(0, 16));
  if (!existsSync(join(cache, "inputs.json"))) await bundleWithSdk(cache);
  cpSync(join(cache, "bundle.js"), "dist/temporal/bundle.js");
  return JSON.parse(readFileSync(join(cache, "inputs.json"), "utf8"));
}

async function bundleWithSdk(folder) {
  const { bundleWorkflowCode, DefaultLogger } = require("@temporalio/worker");
  const inputs = [];
  const listInputs = (compiler) =>
    compiler.hooks.done.tap("inputs", ({ compilation }) => {
      inputs.push(...[...compilation.modules].flatMap(({ resource }) => resource ?? []));
    });
  const { code } = await bundleWorkflowCode({
    workflowsPath: resolve(MODULE),
    logger: new DefaultLogger("ERROR"),
    webpackConfigHook: (config) => ({ ...config, plugins: [...(config.plugins ?? []), listInputs] }),
  });
  const comment = "//# sourceMappingURL=data:application/json;charset=utf-8;base64,";
  const map = Buffer.from(JSON.stringify(NO_MAP)).toString("base64");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "bundle.js"), code.slice(0, code.lastIndexOf(comment)) + comment + map);
  writeFileSync(join(folder, "inputs.json"), JSON.stringify(inputs));
}
