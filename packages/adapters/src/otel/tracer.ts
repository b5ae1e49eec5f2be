import type * as Api from "@opentelemetry/api";
import { AgbossError, type AnyEndEvent, loadPeer, type Trace, type Tracer, type Work } from "@agboss/runtime";
import { contentOf, endAttributesOf, spanOf } from "./conventions.js";

export async function openTracer(capturesContent: boolean): Promise<Tracer> {
  const api = await loadPeer(
    () => import("@opentelemetry/api"),
    () =>
      new AgbossError(
        "otel.missing-api",
        "agboss/otel needs @opentelemetry/api. Install it with `npm install @opentelemetry/api`.",
      ),
  );
  const tracer = api.trace.getTracer("agboss");
  return {
    capturesContent,
    start(work, parent) {
      const { name, attributes } = spanOf(work);
      const around = parent instanceof SpanTrace ? parent.context : api.context.active();
      const kind = work.kind === "Model" ? api.SpanKind.CLIENT : api.SpanKind.INTERNAL;
      // Both ends are given by one clock, so that a span lies within its parent.
      const span = tracer.startSpan(
        name,
        { kind, attributes, startTime: epochOf(performance.now()) },
        around,
      );
      return new SpanTrace(api, work, span, api.trace.setSpan(around, span));
    },
  };
}

/** The monotonic clock drifts from the wall's, as when a machine sleeps, so it is set again once they are this far apart. */
const MAX_DRIFT_MS = 50;
let origin = performance.timeOrigin;

function epochOf(time: number): number {
  const measured = Date.now() - performance.now();
  if (Math.abs(measured - origin) > MAX_DRIFT_MS) origin = measured;
  return origin + time;
}

class SpanTrace implements Trace {
  constructor(
    private readonly api: typeof Api,
    private readonly work: Work,
    private readonly span: Api.Span,
    readonly context: Api.Context,
  ) {}

  within<Result>(code: () => Result): Result {
    return this.api.context.with(this.context, code);
  }

  end(event: AnyEndEvent, at: number): void {
    const { span, work } = this;
    if (span.isRecording()) span.setAttributes({ ...endAttributesOf(event), ...contentOf(work, event) });
    if (event.status === "failed") {
      const message = event.error?.message;
      span.setStatus({ code: this.api.SpanStatusCode.ERROR, ...(message && { message }) });
    }
    span.end(epochOf(at));
  }
}
