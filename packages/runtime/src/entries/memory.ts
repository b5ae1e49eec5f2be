export { SlidingWindowStrategy, type SlidingWindowOptions } from "../memory/sliding-window.js";
export {
  BaseMemoryStrategy,
  type FinishedTurn,
  type MemoryContext,
  type MemoryTurn,
  type MemoryUpdate,
  type MemoryUpdateInput,
  type MemoryView,
} from "../memory/strategy.js";
