import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { REPOSITORY } from "../support/project.js";
import { freePort } from "./postgres-server.js";

/** The folder of the untrained model and its chat template, if the tests were told of one. */
export const MODEL_FOLDER =
  process.env.AGBOSS_TEST_DATA && resolve(REPOSITORY, process.env.AGBOSS_TEST_DATA, "llama");

/** Starts the `llama-server` on the PATH, on a loopback port. */
export async function startLlama() {
  const [model, template] = ["toy.gguf", "chat-template.jinja"].map((name) => resolve(MODEL_FOLDER, name));
  if (!existsSync(model)) throw new Error(`AGBOSS_TEST_DATA is set, but there is no ${model}.`);
  const port = await freePort();
  const child = spawn(
    "llama-server",
    [
      ...["-m", model, "--jinja", "--chat-template-file", template],
      ...`--host 127.0.0.1 --port ${port} -t 1 -np 1 -c 16384 --seed 1 --offline --no-webui`.split(" "),
    ],
    { stdio: ["ignore", "ignore", "pipe"] },
  );
  let log = "";
  child.stderr.on("data", (bytes) => (log += bytes));
  await once(child, "spawn").catch((cause: unknown) => {
    throw new Error("These tests need llama.cpp's `llama-server`. Install it, or add it to the PATH.", {
      cause,
    });
  });
  const exited = once(child, "exit");

  const origin = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${origin}/health`).catch(() => undefined))?.ok) {
    if (child.exitCode !== null || child.signalCode !== null) throw new Error(`llama-server ended:\n${log}`);
    await sleep(50);
  }
  const stop = async () => {
    child.kill("SIGKILL");
    await exited;
  };
  return { url: `${origin}/v1`, stop };
}
