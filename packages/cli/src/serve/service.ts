import type { ServiceOptions } from "@agboss/adapters/http";
import type { App } from "@agboss/runtime";

/** What a way of serving is given. */
export interface Host {
  /** Imports an entry of the project's own agboss. */
  readonly load: <Entry>(entry: string) => Promise<Entry>;
  readonly serviceOptions: ServiceOptions;
  /** Makes the app, which begins to recover runs. So it comes after whatever can be checked without it. */
  readonly open: () => Promise<App>;
}

export interface Service {
  /** Resolves if it ends by itself. */
  readonly ended: Promise<void>;
  /** Called once the app has drained. */
  close(): Promise<void>;
}
