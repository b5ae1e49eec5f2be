import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type FetchHandler, guard, JsonError, jsonResponse } from "@agboss/agentcompose";
import type { Failure } from "@agboss/studio";
import { Refusal } from "../refusal.js";
import { answerApi } from "./api.js";
import type { Apps } from "./apps.js";
import type { LiveState } from "./live-state.js";

const FILES = [
  ["/", "index.html", "text/html"],
  ["/page.js", "page.js", "text/javascript"],
  ["/style.css", "style.css", "text/css"],
  ["/icon.svg", "icon.svg", "image/svg+xml"],
] as const;

const HEADERS = {
  "content-security-policy": [
    "default-src 'none'",
    ...["script", "style", "img", "connect"].map((kind) => `${kind}-src 'self'`),
    ...["base-uri", "form-action", "frame-ancestors", "trusted-types"].map((name) => `${name} 'none'`),
    "require-trusted-types-for 'script'",
  ].join("; "),
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
  "cache-control": "no-store",
};

const STATUSES: readonly (readonly [RegExp, number])[] = [
  [/^(dto\.invalid|option\.invalid|serve\.bad-request)$/, 400],
  [/^serve\.foreign$/, 403],
  [/^(serve\.no-route|run\.unknown|run\.unknown-start|pause\.unknown)$/, 404],
  [/^serve\.internal$/, 500],
  [/^(app|cli|store)\./, 503],
];

/** Serves the page's files from `folder`, and its API. */
export function handlerOf(state: LiveState, apps: Apps, folder: string): FetchHandler {
  const files = new Map<string, { body: string; type: string }>(
    FILES.map(([path, name, type]) => [path, { body: readFileSync(join(folder, name), "utf8"), type }]),
  );

  async function answer(request: Request): Promise<Response> {
    const file = /^(GET|HEAD)$/.test(request.method) && files.get(new URL(request.url).pathname);
    if (file) return new Response(file.body, { headers: { "content-type": `${file.type}; charset=utf-8` } });
    // A browser sends no Origin when another site's page loads an image or a script from here.
    if (/site$/.test(request.headers.get("sec-fetch-site") ?? "")) return refuseForeign();
    try {
      return await answerApi(request, state, apps);
    } catch (error) {
      if (error instanceof Refusal) return refuse(error.failure);
      if (error instanceof JsonError) {
        return refuse({ code: "serve.bad-request", message: error.message }, error.status);
      }
      throw error;
    }
  }

  const guarded = guard(answer, {}, refuseForeign);
  return async (request) => {
    const response = await guarded(request);
    for (const [name, value] of Object.entries(HEADERS)) response.headers.set(name, value);
    return response;
  };
}

function refuse(
  error: Failure,
  status = STATUSES.find(([codes]) => codes.test(error.code))?.[1] ?? 409,
): Response {
  return jsonResponse({ error }, status);
}

function refuseForeign(): Response {
  return refuse({
    code: "serve.foreign",
    message: "The studio answers only its own page, at a loopback address.",
  });
}
