// What the CLI checks with before it opens an app.
export { checkPrincipal } from "./authentication.js";
export { takePort } from "./port.js";
