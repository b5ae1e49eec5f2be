export { aliasesOf } from "./aliases.js";
export { answerFrom, type Content, contentOf, shownPause, startFrom } from "./content.js";
export { isForCallers, shownEvent } from "./failures.js";
export { chooseStart, type Offer, type OfferedAnswer, type OfferedStart } from "./offer.js";
export type { Client, Principal } from "./principal.js";
export { type Problem, type ProblemKind, problemOf } from "./problems.js";
export type { RunStatus } from "./run-status.js";
export {
  type NewRun,
  type Reading,
  type RunRef,
  type ServiceOptions,
  tenantIdOf,
  WorkflowService,
} from "./service.js";
export { checkStreams, STDIO_OPTIONS, type StdioOptions } from "./stdio.js";
