import type { AppOptions, CallerOptions, ProjectOptions, VariantOptions } from "../options.js";

export const PROTOCOLS = ["mcp", "agentcompose", "a2a"] as const;
export type Protocol = (typeof PROTOCOLS)[number];

export interface ServeOptions extends ProjectOptions, AppOptions, VariantOptions, CallerOptions {
  readonly port: number;
  readonly host: string;
  readonly allowedHosts?: readonly string[];
  readonly allowedOrigins?: readonly string[];
  readonly publicUrl?: string;
  readonly protocols?: readonly Protocol[];
  readonly exposeErrors?: boolean;
  readonly stdio?: "mcp" | "agentcompose";
}
