import { AgbossError, type DtoIssue, DtoValidationError } from "@agboss/runtime";

/** Each binding has its own status or code for each kind. */
export type ProblemKind =
  "invalid" | "forbidden" | "not-found" | "conflict" | "limit" | "unavailable" | "internal";

/** A refusal as a caller may read it: no stack, no cause, and nothing of the server's own set-up. */
export interface Problem {
  readonly kind: ProblemKind;
  readonly code: string;
  readonly message: string;
  readonly issues?: readonly DtoIssue[];
}

const KINDS: readonly (readonly [ProblemKind, RegExp])[] = [
  [
    "invalid",
    /^(dto\.invalid|option\.(invalid|unknown)|serve\.(choose-start|needs-data|bad-request)|pii\.refused)$/,
  ],
  ["invalid", /^pause\.(ambiguous|wrong-answer|no-reply-interpreter|uninterpretable-reply)$/],
  ["forbidden", /^(run\.thread-owner|pause\.wrong-answerer)$/],
  ["not-found", /^(run\.unknown|run\.unknown-thread|pause\.unknown)$/],
  ["conflict", /^(run\.(thread-busy|not-paused|incompatible-version)|pause\.(already-answered|expired))$/],
  ["conflict", /^serve\.key-reused$/],
  ["limit", /^limit\./],
  ["unavailable", /^(app\.stopping|run\.lease-lost|store\.|temporal\.(unreachable|no-worker))/],
];

/** `onError` hears of what the caller is not told. */
export function problemOf(error: unknown, onError: (error: unknown) => void): Problem {
  const [kind] = (error instanceof AgbossError && KINDS.find(([, codes]) => codes.test(error.code))) || [];
  if (!(error instanceof AgbossError) || !kind) {
    onError(error);
    return { kind: "internal", code: "serve.internal", message: "The server failed. Its log says why." };
  }
  const { code, message } = error;
  if (code === "pause.uninterpretable-reply" && error.cause !== undefined) {
    // The message quotes what the interpreter threw.
    onError(error);
    return { kind, code, message: "The reply could not be read. The pause stays open." };
  }
  if (kind !== "unavailable") {
    return { kind, code, message, ...(error instanceof DtoValidationError && { issues: error.issues }) };
  }
  // These messages name files and hosts.
  if (code !== "app.stopping") onError(error);
  return { kind, code, message: "The service cannot do this now. Try again shortly." };
}
