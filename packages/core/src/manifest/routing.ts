import type { RoutePart, RouterPart } from "./parts.js";

/** The routes that a router decides between. Before a launch, those that always run are not its to decide. */
export function openRoutes({ routes }: RouterPart, picksBranches: boolean): readonly RoutePart[] {
  return picksBranches ? routes.filter(({ spawn }) => spawn !== "always") : routes;
}

/** With nothing to decide, a router makes no model call. */
export function asksModel(router: RouterPart, picksBranches: boolean): boolean {
  return router.decidedBy === "model" && openRoutes(router, picksBranches).length > (picksBranches ? 0 : 1);
}
