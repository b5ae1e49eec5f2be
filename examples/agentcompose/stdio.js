import { serveStdio } from "agboss/agentcompose";
import { wordCount } from "./word-count.js";

serveStdio(wordCount);
