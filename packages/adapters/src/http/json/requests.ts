import { isRecord } from "@agboss/core";
import { AgbossError } from "@agboss/runtime";

export function badRequest(message: string): AgbossError {
  return new AgbossError("serve.bad-request", message);
}

/** A body that is an object with no other fields than these. */
export function fieldsOf(body: unknown, fields: readonly string[]): Readonly<Record<string, unknown>> {
  const expected = `The body must be a JSON object. Its fields are ${fields.join(", ")}.`;
  if (!isRecord(body)) throw badRequest(expected);
  const stray = Object.keys(body).find((key) => !fields.includes(key));
  if (stray === undefined) return body;
  const isIdentity = ["owner", "tenant", "answeredBy", "role"].includes(stray);
  const advice = isIdentity ? "Who calls is known from authentication alone." : expected;
  throw badRequest(`There is no field ${JSON.stringify(stray.slice(0, 100))}. ${advice}`);
}

export function queryOf(request: Request, name: string): string | undefined {
  return new URL(request.url).searchParams.get(name) ?? undefined;
}

/** Whether a header such as `Accept` or `Prefer` lists the item. */
export function lists(request: Request, header: string, item: string): boolean {
  const items = (request.headers.get(header) ?? "").toLowerCase().split(",");
  return items.some((one) => one.split(";", 1)[0]?.trim() === item && !/;\s*q=0(\.0*)?\s*$/.test(one));
}
