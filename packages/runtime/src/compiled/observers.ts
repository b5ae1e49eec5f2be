export { Observers } from "../observers/observers.js";
