export { transformProgram as default } from "../hosts/tsc/transform-program.js";
