import { AgbossError, loadPeer } from "@agboss/runtime";

/** An optional peer dependency, loaded so that its absence can be explained. */
export const vitest: typeof import("vitest") = await loadPeer(
  () => import("vitest"),
  () =>
    new AgbossError(
      "test.missing-vitest",
      "agboss/testing needs Vitest. Install it with `npm install --save-dev vitest`.",
    ),
);
