export { Rag, RagMode } from "@agboss/runtime";
export type {
  IndexOptions,
  IndexProgress,
  IndexReport,
  RagBinding,
  RagConnector,
  RagOptions,
  RagRetrieval,
  RetrieveOptions,
} from "@agboss/runtime";
export { type FtsOptions, SqliteFtsConnector } from "../rag/connector.js";
