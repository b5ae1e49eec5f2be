export { agboss as default, type VitePluginOptions } from "../hosts/vite.js";
