import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const BENCH = fileURLToPath(new URL("..", import.meta.url));
export const ROOT = join(BENCH, "..");
/** Git ignores it, and nothing in it is a member of the workspace. */
export const GENERATED = join(BENCH, ".generated");
