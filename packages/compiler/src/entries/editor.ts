export { editorPlugin as default } from "../hosts/editor/plugin.js";
