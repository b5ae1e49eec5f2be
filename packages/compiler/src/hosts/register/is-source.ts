import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";

/** Whether a path is the user's TypeScript, as opposed to JavaScript or an installed package. */
export function isSource(path: string): boolean {
  return /\.[cm]?tsx?$/.test(path) && !/[\\/]node_modules[\\/]/.test(path);
}

/** The source that a JavaScript file means by a relative import of a `.js` file that does not exist. */
export function sourceMeantBy(specifier: string, importer: string): string | undefined {
  if (!/^\.\.?\/.*\.[cm]?js$/.test(specifier)) return undefined;
  const path = resolve(dirname(importer), specifier);
  const source = path.replace(/js$/, "ts");
  return isSource(source) && !existsSync(path) && existsSync(source) ? source : undefined;
}
