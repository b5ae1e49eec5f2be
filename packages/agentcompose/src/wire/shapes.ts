import { isRecord } from "../support/json.js";
import { anything, is, list, object, oneOf, record, string, tagged, text, where } from "./checks.js";

const SCHEME_AND_AUTHORITY = /^[a-z][a-z\d+.-]*:(\/\/[\w.~%!$&'()*+,;=:@[\]-]*)?/i;
const NOT_IN_URI = /[^\w.~%!$&'()*+,;=:@/?#-]|#.*#/;

const uri = text("an absolute URI", (value) => {
  const start = SCHEME_AND_AUTHORITY.exec(value)?.[0];
  return (
    start !== undefined && !NOT_IN_URI.test(value.slice(start.length)) && !/%(?![\da-f]{2})/i.test(value)
  );
});
const version = text('a version such as "1.0.0"', (value) => /^\d+\.\d+\.\d+/.test(value));
const strings = list(string, { mayBeEmpty: true });
const extensions = record;

export const part = tagged("kind", {
  text: object({ kind: anything, text: string }, { mediaType: string }),
  json: object({ kind: anything, json: anything }, { mediaType: string }),
  file: where(
    object({ kind: anything, mediaType: string }, { name: string, uri, bytes: string }),
    "needs `uri` or `bytes`",
    (file) => file.uri !== undefined || file.bytes !== undefined,
  ),
});
export const parts = list(part);
export const result = object({ parts }, { extensions });

const capability = object(
  {
    id: text("lower-case letters and digits, with . _ or - after the first", (id) =>
      /^[a-z\d][a-z\d._-]*$/.test(id),
    ),
    description: string,
  },
  { inputModes: strings, outputModes: strings, tags: strings, extensions },
);

export const authScheme = where(
  object(
    { type: oneOf("none", "bearer", "apiKey", "oauth2") },
    {
      description: string,
      name: text("the name of a header", (name) => /^[\w!#$%&'*+.^`|~-]+$/.test(name)),
      in: oneOf("header"),
      metadataUrl: uri,
      scopes: strings,
    },
  ),
  "needs `metadataUrl` for oauth2",
  (auth) => auth.type !== "oauth2" || auth.metadataUrl !== undefined,
);

export const descriptor = where(
  object(
    { agentcomposeVersion: version, id: string, name: string, version, capabilities: list(capability) },
    {
      description: string,
      provider: object({}, { name: string, url: uri }),
      endpoint: uri,
      taskRetention: is(
        "a whole number of seconds",
        (value) => Number.isInteger(value) && Number(value) >= 0,
      ),
      configSchema: record,
      auth: authScheme,
      documentationUrl: uri,
      iconUrl: uri,
      extensions,
    },
  ),
  "repeats the id of a capability",
  ({ capabilities }) => {
    const ids = Array.isArray(capabilities) ? capabilities.filter(isRecord).map(({ id }) => id) : [];
    return new Set(ids).size === ids.length;
  },
);

export const PARAMS = {
  "agent-configure": object({ config: record }),
  "task-submit": object(
    { goal: parts },
    {
      capabilityId: string,
      idempotencyKey: text("a string of at most 255 characters", (key) => /^.{0,255}$/su.test(key)),
      metadata: record,
      extensions,
    },
  ),
  "task-provide-input": object({ id: string, input: parts }, { extensions }),
  "task-ref": object({ id: string }),
};
