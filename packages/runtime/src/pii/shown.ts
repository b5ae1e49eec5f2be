import type { Pause } from "../app/result.js";
import { summaryOf } from "../effects/pauses/summary.js";
import type { RunEvent } from "../events/run-event.js";
import { Masker, type MaskerOptions } from "./masker.js";

// What people and their tools see. Nothing is refused here, and what cannot be checked is withheld.

const WITHHELD = "<withheld>";

export async function shownValue(options: MaskerOptions, value: unknown): Promise<unknown> {
  if (value === undefined) return undefined;
  try {
    const isText = typeof value === "string";
    const text = isText ? value : JSON.stringify([value], plain);
    const masker = new Masker(options);
    masker.known.addFields(text, options.fields);
    const masked = await masker.maskValues(options.fields.mask(text, () => "***"));
    return isText ? masked.text : (JSON.parse(masked.text) as unknown[])[0];
  } catch {
    return WITHHELD;
  }
}

function plain(_key: string, value: unknown): unknown {
  if (typeof value === "bigint") return String(value);
  if (!(value instanceof Error)) return value;
  return { name: value.name, code: (value as { code?: unknown }).code, message: value.message };
}

/** Ids and names stay as they are, and so does a finished run's `output`. */
export async function shownEvent(options: MaskerOptions, event: RunEvent): Promise<RunEvent> {
  const show = <Value>(value: Value): Promise<Value> => shownValue(options, value) as Promise<Value>;
  const showPause = async (pause: Pause): Promise<Pause> => {
    const shown = await shownValue(options, pause.args);
    const args = (shown === WITHHELD ? {} : shown) as Pause["args"];
    // It is written anew, since it may have been cut in the middle of a value.
    return { ...pause, args, summary: summaryOf({ name: pause.summary.split(" ", 1)[0] ?? "", args }) };
  };
  switch (event.type) {
    case "token":
      return { ...event, text: await show(event.text) };
    case "step-finished":
      return { ...event, output: await show(event.output) };
    case "step-failed":
    case "run-failed":
      return { ...event, error: { ...event.error, message: await show(event.error.message) } };
    case "tool-started":
      return { ...event, tool: await show(event.tool), args: await show(event.args) };
    case "tool-finished":
      return {
        ...event,
        tool: await show(event.tool),
        result: await show(event.result),
        error: await show(event.error),
      };
    case "pause-opened":
      return { ...event, pause: await showPause(event.pause) };
    case "result": {
      const compensations = await Promise.all(
        event.result.compensations.map(async (one) =>
          one.error ? { ...one, error: { ...one.error, message: await show(one.error.message) } } : one,
        ),
      );
      const result = { ...event.result, compensations };
      if (result.status !== "paused") return { ...event, result };
      const [pause, pauses] = [
        await showPause(result.pause),
        await Promise.all(result.pauses.map(showPause)),
      ];
      return { ...event, result: { ...result, pause, pauses } };
    }
    default:
      return event;
  }
}
