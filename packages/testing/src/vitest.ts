import { AgbossError } from "@agboss/runtime";

/** An optional peer dependency, loaded so that its absence can be explained. */
export const vitest: typeof import("vitest") = await import("vitest").catch((cause: unknown) => {
  if ((cause as { code?: unknown }).code !== "ERR_MODULE_NOT_FOUND") throw cause;
  throw new AgbossError(
    "test.missing-vitest",
    "agboss/testing needs Vitest. Install it with `npm install --save-dev vitest`.",
  );
});
