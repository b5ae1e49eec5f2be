import { AgbossError } from "../errors/agboss-error.js";
import { checkOptionKeys, isRecord } from "../errors/app-errors.js";
import type { ExecuteOptions } from "./app.js";

export function checkExecuteOptions(options: ExecuteOptions): void {
  checkOptionKeys(
    "execute",
    options,
    ["thread", "owner", "metadata", "executionContext", "signal"],
    ["tenant", "execution"],
  );
  for (const key of ["thread", "owner"] as const) {
    const id: unknown = options[key];
    if (id === undefined || (typeof id === "string" && id !== "" && id.length <= 512)) continue;
    throw new AgbossError("option.invalid", `\`${key}\` of execute must be a string of 1 to 512 characters.`);
  }
  if (!isRecord(options.metadata ?? {})) {
    throw new AgbossError("option.invalid", "`metadata` of execute must be an object of strings.");
  }
  const notText = Object.entries<unknown>(options.metadata ?? {}).find(
    ([, value]) => typeof value !== "string",
  );
  if (notText) {
    throw new AgbossError(
      "option.invalid",
      `\`metadata.${notText[0]}\` must be a string. Other values go in \`executionContext\`.`,
    );
  }
  if (options.signal && typeof options.signal.addEventListener !== "function") {
    throw new AgbossError(
      "option.invalid",
      "`signal` of execute must be an AbortSignal, such as `controller.signal`.",
    );
  }
}
