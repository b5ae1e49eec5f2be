// What the other packages use of the compiler. Importing this loads TypeScript; `light.ts` does not.
export { build, type BuildResult, check, type CheckResult } from "./hosts/build.js";
export { Project } from "./project/project.js";
export { lintFile } from "./hosts/lint/lint-file.js";
export { agbossNameOf } from "./hosts/lint/re-exports.js";
export type { Outline } from "./hosts/outline.js";
export { watch } from "./hosts/watch.js";
export type { Component, ComponentOf } from "./model/component.js";
export type { LoweredFlow } from "./model/flow.js";
export { FINISH_TEXT, sameShape, START_TEXT } from "./model/shapes.js";
export type { Span } from "./model/span.js";
export { chainOf, isCall, type Value, type ValueOf } from "./model/value.js";
export type { Analysis } from "./project/analyse.js";
export { TYPES_FILE } from "./project/layout.js";
export type { Compiled } from "./project/project.js";
