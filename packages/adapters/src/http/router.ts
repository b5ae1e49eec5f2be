import { invalid } from "@agboss/runtime";
import type { Bound, Route } from "./protocol.js";

/** The routes of one path, which all belong to one binding. */
export interface Resource {
  readonly bound: Bound;
  readonly routes: ReadonlyMap<string, Route>;
}

export interface Match extends Resource {
  readonly params: Readonly<Record<string, string>>;
}

/** Gives the function that finds what is served at a URL's path. */
export function routerOf(all: readonly Bound[], basePath: string): (pathname: string) => Match | undefined {
  const resources = new Map<string, { bound: Bound; routes: Map<string, Route> }>();
  for (const bound of all) {
    for (const route of bound.routes) {
      const paths = route.path.startsWith("/.well-known/") ? [basePath, ""] : [basePath];
      for (const path of new Set(paths.map((base) => base + route.path))) {
        const resource = resources.get(path) ?? { bound, routes: new Map<string, Route>() };
        if (resource.bound !== bound) {
          throw invalid("`bindings`", `a list in which only one serves ${route.path}`);
        }
        resources.set(path, resource);
        resource.routes.set(route.method, route);
      }
    }
  }
  const patterns = [...resources].map(([path, resource]) => ({ pattern: path.split("/"), resource }));

  return (pathname) => {
    const segments = segmentsOf(pathname);
    for (const { pattern, resource } of patterns) {
      const params = segments && paramsOf(pattern, segments);
      if (params) return { ...resource, params };
    }
    return undefined;
  };
}

function segmentsOf(pathname: string): string[] | undefined {
  try {
    return pathname.replace(/\/$/, "").split("/").map(decodeURIComponent);
  } catch {
    return undefined;
  }
}

function paramsOf(
  pattern: readonly string[],
  segments: readonly string[],
): Record<string, string> | undefined {
  if (pattern.length !== segments.length) return undefined;
  const params: Record<string, string> = {};
  for (const [index, part] of pattern.entries()) {
    const segment = segments[index] ?? "";
    if (part.startsWith("{") && segment !== "") params[part.slice(1, -1)] = segment;
    else if (part !== segment) return undefined;
  }
  return params;
}
