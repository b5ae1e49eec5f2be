import { provide, type Provider } from "../authoring/injection.js";
import { TRACER, type Tracing } from "./tracer.js";

/** The compiler may never see this provider, so it imports what a tracer needs itself. */
export function provideTracer(open: Tracing["open"]): Provider {
  return provide(TRACER, { open, features: { observers: () => import("../compiled/observers.js") } });
}
