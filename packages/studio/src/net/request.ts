import type { Failure } from "../api/index.js";

export type Reply<Value> =
  | { readonly value: Value; readonly failure?: undefined }
  | { readonly value?: undefined; readonly failure: Failure };

/** It never rejects. */
export async function request<Value>(path: string, init?: RequestInit): Promise<Reply<Value>> {
  try {
    const response = await fetch(path, init);
    const body: unknown = await response.json();
    return response.ok ? { value: body as Value } : { failure: (body as { error: Failure }).error };
  } catch {
    return { failure: { code: "", message: "The studio did not answer.", fix: "Its terminal may say why." } };
  }
}

export function post<Value>(path: string, body: object): Promise<Reply<Value>> {
  const headers = { "content-type": "application/json" };
  return request(path, { method: "POST", headers, body: JSON.stringify(body) });
}

export function runPath(id: string, rest = ""): string {
  return `/api/runs/${encodeURIComponent(id)}${rest}`;
}
