// What the other packages use of the runtime, beyond its public entries.
export type * from "./entries/index.js";
