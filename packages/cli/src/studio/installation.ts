import { createRequire } from "node:module";
import { dirname, join } from "node:path";

export interface Installation {
  readonly version: string;
  readonly dist: string;
}

/** The copy of agboss that a file imports. */
export function installationOf(file: string): Installation {
  const require = createRequire(file);
  const path = require.resolve("agboss/package.json");
  return { version: (require(path) as { version: string }).version, dist: join(dirname(path), "dist") };
}
