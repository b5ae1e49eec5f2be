export { compactionStage } from "../memory/compaction.js";
export { strategyStage } from "../memory/strategy-stage.js";
