import { AgbossError, messageOf } from "./agboss-error.js";

const BANNER = `const require = process.getBuiltinModule("module").createRequire(import.meta.url);`;

/** Loads code that needs a library. esbuild's ES modules give CommonJS no `require`, and its error names no fix. */
export async function loadLibrary<Module>(load: () => Promise<Module>): Promise<Module> {
  try {
    return await load();
  } catch (cause) {
    const said = messageOf(cause);
    if (!said.startsWith("Dynamic require of ")) throw cause;
    throw new AgbossError(
      "app.bundle-lacks-require",
      `A library that agboss uses needs \`require\`, which this bundle lacks (${said}). ` +
        `Give esbuild \`--packages=external\`, or \`--banner:js='${BANNER}'\`.`,
      { cause },
    );
  }
}

/** Loads an optional peer dependency. If it is not installed, this throws the error that says how to install it. */
export async function loadPeer<Module>(
  load: () => Promise<Module>,
  missing: (cause: unknown) => Error,
): Promise<Module> {
  try {
    return await loadLibrary(load);
  } catch (cause) {
    throw (cause as { code?: unknown }).code === "ERR_MODULE_NOT_FOUND" ? missing(cause) : cause;
  }
}
