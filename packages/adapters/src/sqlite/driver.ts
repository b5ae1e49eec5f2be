import { messageOf, StoreError } from "@agboss/runtime";
import type Libsql from "libsql";

/** `entry` is the one that needs it, for the message. */
export async function loadLibsql(entry: string): Promise<typeof Libsql> {
  try {
    return (await import("libsql")).default;
  } catch (cause) {
    throw new StoreError(
      "store.missing-driver",
      `${entry} could not load libsql (${messageOf(cause).replace(/\n.*/s, "")}). ` +
        "Install it on this machine, with its optional dependencies: `npm install --include=optional libsql`. " +
        "It has a native binary, so leave it out of a bundle: with esbuild, `--external:libsql`.",
      { cause },
    );
  }
}
