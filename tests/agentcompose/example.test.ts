import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { REPOSITORY } from "../support/project.js";

const OUTPUT = `A vague goal, a clarification, progress, streaming and an artifact
  status   working
  status   input-required: Which text shall I count?
  status   working
  progress 50% counting 6 words
  message  to: 2
  message  be: 2
  artifact counts.csv
  result   {"to":2,"be":2}
  status   completed
A failure
  status   working
  error    -32002 Send the text itself, not a file.
  status   failed
A retry, as after a lost reply, and then a cancellation
  the retry gave the same task
  status   working
  progress 50% counting 3 words
  status   canceled
`;

test.for(["in-process", "stdio", "http"])("the example runs over %s, and exits", async (transport) => {
  const demo = join(REPOSITORY, "examples/agentcompose/demo.js");
  expect(await promisify(execFile)(process.execPath, [demo, transport])).toEqual({
    stdout: OUTPUT,
    stderr: "",
  });
});
