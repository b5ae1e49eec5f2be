// The puppet as a process. With WIRE_LOG, it copies its input and output to files of that name.
import { appendFileSync } from "node:fs";
import { PassThrough } from "node:stream";
import { serveStdio } from "agboss/agentcompose";
import { puppet } from "./puppet.js";

const { WIRE_LOG, DESCRIPTOR = "{}", BANNER, OPTIONS = "{}" } = process.env;
const options = JSON.parse(OPTIONS);
if (BANNER) process.stdout.write(BANNER);
if (WIRE_LOG) {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = (line, done) => {
    appendFileSync(`${WIRE_LOG}.out`, line);
    return write(line, done);
  };
  process.stdin.on("data", (chunk) => appendFileSync(`${WIRE_LOG}.in`, chunk));
  options.input = process.stdin.pipe(new PassThrough());
}
serveStdio(puppet(JSON.parse(DESCRIPTOR)), options);
