import { Agent } from "agboss";
import { writerOptions } from "./writer-agent.options.js";

@Agent({ ...writerOptions, name: "plain-writer-agent", promptVariables: { tone: "plain" } })
export class PlainWriterAgent {}
