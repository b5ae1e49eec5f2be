import { Agent } from "agboss";
import { writerOptions } from "./writer-agent.options.js";

@Agent({ ...writerOptions, name: "warm-writer-agent", promptVariables: { tone: "warm" } })
export class WarmWriterAgent {}
