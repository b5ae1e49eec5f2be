// `agboss/compiled/masking`, which built classes import. It has no types, and users do not import it.
export { Privacy } from "../pii/privacy.js";
