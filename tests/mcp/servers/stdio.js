// The small server as a child process. It appends what happens to it to the file that `--log` names.
import { spawn } from "node:child_process";
import { appendFileSync, readFileSync, writeSync } from "node:fs";
import { parseArgs } from "node:util";

const [flag, text] = [{ type: "boolean" }, { type: "string" }];
const { values } = parseArgs({
  options: { log: text, tools: text, stubborn: flag, wrapped: flag, noisy: flag },
});
const note = (line) => values.log && appendFileSync(values.log, `${line}\n`);
note(`started ${process.pid}`);

if (values.stubborn) {
  process.on("SIGTERM", () => note("SIGTERM"));
  // Should a test fail, it still ends by itself.
  setTimeout(() => process.exit(), 120_000);
}
if (values.wrapped) {
  spawn(
    process.execPath,
    process.argv.slice(1).filter((one) => one !== "--wrapped"),
    { stdio: "inherit" },
  );
} else {
  if (values.noisy) {
    writeSync(1, "Welcome to the small server!\n");
    await new Promise((resolve) => process.stderr.write("noise\n".repeat(500_000), resolve));
  }
  const { StdioServerTransport } = await import("@modelcontextprotocol/sdk/server/stdio.js");
  const { smallServer } = await import("./small.js");
  const die = () => new Promise(() => process.stderr.write("Out of luck\n", () => process.exit(3)));
  const tools = values.tools && JSON.parse(readFileSync(values.tools, "utf8"));
  await smallServer({ note, die, tools }).connect(new StdioServerTransport());
}
