// What the page and its server say to each other.
export type * from "./project.js";
export type * from "./runs.js";
