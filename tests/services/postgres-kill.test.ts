import { killSuite } from "../durability/kill-suite.js";
import { freshDatabase } from "./postgres.js";

killSuite(async () => ({ url: await freshDatabase() }));
