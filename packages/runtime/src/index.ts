// What the other packages use of the runtime, beyond its public entries.
export type * from "./entries/index.js";

// For the testing kit
export { startApp } from "./app/create-app.js";
export type { EmbeddedApp } from "./app/embedded-app.js";
export { Declared } from "./authoring/declared.js";
export { type Dependency, InjectionToken, provide } from "./authoring/injection.js";
export { ROUTER_FACTORY } from "./authoring/router-engine.js";
export { BuiltIns } from "./container/built-ins.js";
export { Container } from "./container/container.js";
export { Clock } from "./container/infrastructure.js";
export { planAlone } from "./container/plan.js";
export { Replacement } from "./container/replacement.js";
export { ExecutionContext } from "./context/execution-context.js";
export { TenantContext } from "./context/levels.js";
export { Validators } from "./dto/validators.js";
export { shapeOf } from "./effects/calls.js";
export { routerFactory } from "./effects/router-engine.js";
export { Abortable } from "./engine/abortable.js";
export { AgbossError } from "./errors/agboss-error.js";
export { ExecutionContextUnavailableError } from "./errors/app-errors.js";
export { checkOptionKeys } from "./errors/option-keys.js";
export { type LinkedOf, Links, partOf } from "./link/link.js";
export * from "./models/chat-model.js";

// For the adapters
export { Rag, RagMode } from "./authoring/knowledge.js";
export { ApplicationStoppingError } from "./errors/app-errors.js";
export { erased } from "./authoring/class.js";
export {
  type Connectable,
  type Connection,
  CONNECTION,
  type ConnectionHost,
  type StandIn,
} from "./container/connections.js";
export { lineageOf } from "./container/replacement.js";
export type { ValidationMode } from "./dto/validators.js";
export { messageOf } from "./errors/agboss-error.js";
export { loadLibrary, loadPeer } from "./errors/libraries.js";
export { provideTracer } from "./observers/provide-tracer.js";
export type { AnyEndEvent, Trace, Tracer, Work } from "./observers/tracer.js";
export { DURATION } from "./settings/rules.js";
export * from "./store/contracts.js";
export { MemoryStore } from "./store/memory/memory-store.js";
export { type Store, StoreProvider } from "./store/store.js";
export { StoreError } from "./store/store-error.js";
export type { Duration, Usd } from "./units/units.js";
export { SpendRecorder } from "./authoring/budgets.js";
export { LiveSpendRecorder } from "./budgets/spend-recorder.js";
export { fitsWithin } from "./store/reservations.js";

// For serving
export type { Assembly } from "./app/assembly.js";
export { checkCall, checkId, invalid } from "./app/call-options.js";
export { INSIDE, insideOf } from "./app/inside.js";
export { openPausesOf } from "./app/views/pauses.js";
export { type DtoIssue, DtoValidationError } from "./dto/validation-error.js";
export type { Ask } from "./effects/pauses/ask.js";
export type { StoredTurn, Summary } from "./engine/release.js";
export { ThreadOwnerError } from "./errors/app-errors.js";
export { cursorAfter, parseCursor } from "./events/cursor.js";
export { journalOf, load, unknownRun } from "./runs/load.js";
export { ownersView, resultOf } from "./runs/outcome.js";
export type { ExecutionRecord, ExecutionStatus } from "./store/records.js";
export { HealthStatus } from "./authoring/health.js";
export { allWorkflows, componentsOf } from "./link/members.js";
export { readStartInput } from "./app/start-input.js";
export { UnknownThreadError } from "./errors/pause-errors.js";
export type { ThreadRecord } from "./store/records.js";

// For engines outside the process
export * from "./dispatched/dispatcher.js";
export { Followers } from "./dispatched/follow.js";
export type { Replica } from "./dispatched/replica.js";
export { type Assignment, Replicas } from "./dispatched/replicas.js";
export { warn } from "./errors/agboss-error.js";
export { restoresContext } from "./runs/load.js";
export type { Rested } from "./runs/outcome.js";
export { sleep } from "./runs/real-time.js";
export { cancelledBy, type Runner } from "./runs/runner.js";
export { onAbort } from "./runs/signals.js";
export type { NewExecution } from "./store/records.js";

// For the studio
export { shownRun } from "./app/views/shown-run.js";
