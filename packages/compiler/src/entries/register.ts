import { registerLoader } from "../hosts/register/register.js";

registerLoader(new URL("./loader.js", import.meta.url));
