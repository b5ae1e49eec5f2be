import { tempProject } from "../support/project.js";
import { killSuite } from "./kill-suite.js";

killSuite(() => ({ path: tempProject({}).path("agboss.db") }));
