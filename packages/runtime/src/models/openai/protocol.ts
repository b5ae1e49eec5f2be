import type { ChatRequest } from "../chat-model.js";
import { bearer, type Protocol, type Said } from "../http/protocol.js";
import { type Dialect, dialectAt } from "./dialect.js";
import { ReplyAssembly } from "./reply-assembly.js";
import { requestBody } from "./request-body.js";

/** Without a dialect, the host tells which it is. */
export function chatCompletions(known: Dialect | undefined): Protocol<ChatRequest, Said> {
  return {
    name: "the OpenAI Chat Completions protocol",
    path: (base) => `${base}/chat/completions`,
    headers: bearer,
    prepare(request, { host, provider }) {
      const dialect = known ?? dialectAt(host);
      return {
        body: requestBody(request, { host, provider, dialect }),
        assembly: new ReplyAssembly(dialect),
      };
    },
  };
}
