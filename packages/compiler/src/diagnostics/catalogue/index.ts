import { a2aCallCodes, a2aCodes } from "./a2a.js";
import { budgetCodes, spendCodes } from "./budgets.js";
import { channelCodes } from "./channels.js";
import { checkCodes, guardCodes } from "./checks.js";
import { commandCodes } from "./commands.js";
import { componentCodes, injectionCodes, projectCodes, promptCodes } from "./components.js";
import { dtoCodes } from "./dto.js";
import type { CatalogueEntry, CatalogueSection } from "./entry.js";
import { environmentCodes, selectionCodes } from "./environments.js";
import { dataCodes, flowCodes, graphCodes, launchCodes } from "./flows.js";
import { mcpCallCodes, mcpCodes } from "./mcp.js";
import { indexCodes, knowledgeCodes } from "./knowledge.js";
import { memoryCodes, memoryRunCodes } from "./memory.js";
import { modelCodes, providerCodes } from "./models.js";
import { operationCodes, telemetryCodes } from "./operations.js";
import { piiCodes, piiRunCodes } from "./pii.js";
import { runCodes } from "./runs.js";
import { undoCodes } from "./sagas.js";
import { servingCodes } from "./serving.js";
import { storeCodes } from "./stores.js";
import { temporalCodes } from "./temporal.js";
import { testCodes } from "./testing.js";

export const BUILD_SECTIONS = [
  projectCodes,
  componentCodes,
  dtoCodes,
  promptCodes,
  injectionCodes,
  environmentCodes,
  channelCodes,
  checkCodes,
  knowledgeCodes,
  budgetCodes,
  mcpCodes,
  a2aCodes,
  memoryCodes,
  providerCodes,
  piiCodes,
  operationCodes,
  graphCodes,
  flowCodes,
  dataCodes,
  launchCodes,
  undoCodes,
] as const;

type CodesOf<Section> = Section extends CatalogueSection ? keyof Section["entries"] : never;

/** The code of a build error. */
export type Code = CodesOf<(typeof BUILD_SECTIONS)[number]>;

/** Every code, written once: diagnostics, `agboss explain` and the error reference all read it here. */
export const CATALOGUE: readonly CatalogueSection[] = [
  ...BUILD_SECTIONS,
  runCodes,
  selectionCodes,
  modelCodes,
  piiRunCodes,
  guardCodes,
  spendCodes,
  mcpCallCodes,
  a2aCallCodes,
  memoryRunCodes,
  storeCodes,
  temporalCodes,
  indexCodes,
  telemetryCodes,
  servingCodes,
  commandCodes,
  testCodes,
];

export function entryOf(code: string): CatalogueEntry | undefined {
  return CATALOGUE.find(({ entries }) => Object.hasOwn(entries, code))?.entries[code];
}
