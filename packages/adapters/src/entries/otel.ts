import { AgbossError, checkOptionKeys, type Provider, provideTracer } from "@agboss/runtime";

export interface OpenTelemetryOptions {
  /** Puts inputs, outputs, tools' arguments and results, and errors' messages on spans, masked. It is off by default. */
  readonly captureContent?: boolean | undefined;
}

/**
 * Traces runs with the tracer provider that the process has registered. List it in `providers`. It needs the package
 * `@opentelemetry/api`.
 */
export function provideOpenTelemetry(options: OpenTelemetryOptions = {}): Provider {
  checkOptionKeys("provideOpenTelemetry", options, ["captureContent"]);
  const { captureContent = false } = options;
  if (typeof captureContent !== "boolean") {
    throw new AgbossError(
      "setting.invalid",
      "`captureContent` of provideOpenTelemetry must be true or false.",
    );
  }
  return provideTracer(async () => (await import("../otel/tracer.js")).openTracer(captureContent));
}
