export { billStep, LiveSpendRecorder } from "../budgets/spend-recorder.js";
export { LiveContext } from "../context/live-context.js";
export { LiveJudgeModel } from "../effects/judge-model.js";
export { askWithin, routerFactory } from "../effects/router-engine.js";
