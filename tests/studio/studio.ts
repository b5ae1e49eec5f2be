import { once } from "node:events";
import { afterAll, beforeAll, vi } from "vitest";
import { startAgboss } from "../cli/agboss.js";
import { type Files, sharedProject } from "../support/project.js";
import { scriptedModel } from "./scripted-model.js";

const PATIENTLY = { timeout: 100_000, interval: 50 };

/** The real command, serving a project of these files to a file's tests. Only the model is scripted. */
export function studioOf(files: Files, ...options: string[]) {
  const project = sharedProject(files);
  let command: ReturnType<typeof startAgboss>;

  async function* events(path: string) {
    const { body } = await fetch(studio.url + path);
    let rest = "";
    for await (const text of body?.pipeThrough(new TextDecoderStream()) ?? []) {
      const frames = (rest + text).split("\n\n");
      rest = frames.pop() ?? "";
      for (const frame of frames) if (frame.startsWith("data: ")) yield JSON.parse(frame.slice(6));
    }
  }

  const studio = {
    project,
    url: "",
    /** What the command and the project's code have written to stderr. */
    log: "",
    model: undefined as unknown as Awaited<ReturnType<typeof scriptedModel>>,
    events,
    async call(path: string, body?: unknown) {
      const post = {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify(body),
      };
      const response = await fetch(studio.url + path, body === undefined ? {} : post);
      return { status: response.status, body: await response.json() };
    },
    /** The first state of the project, from now on, that passes the test. */
    async state(test = (state) => !state.isBuilding && state.app.status !== "starting") {
      for await (const state of events("/api/project")) if (test(state)) return state;
      throw new Error(`The studio ended:\n${studio.log}`);
    },
    /** Writes files that build, and waits for their app. */
    async edit(more: Files) {
      const { generation } = (await studio.state()).app;
      project.write(more);
      return studio.state(({ app }) => app.generation > generation);
    },
    async start(run: object): Promise<string> {
      const { body } = await studio.call("/api/runs", run);
      if (body.error) throw new Error(body.error.message);
      return body.id;
    },
    runWhen: (id: string, status: string) =>
      vi.waitUntil(async () => {
        const { body } = await studio.call(`/api/runs/${id}`);
        return body.status === status && body;
      }, PATIENTLY),
    hasLogged: (text: string) => vi.waitUntil(() => studio.log.includes(text), PATIENTLY),
    stop() {
      command.child.kill("SIGINT");
      return command.ended;
    },
  };

  beforeAll(async () => {
    studio.model = await scriptedModel();
    command = startAgboss(
      { cwd: project.directory, env: { AGBOSS_MODEL_URL: studio.model.url } },
      "studio",
      "--port",
      "0",
      ...options,
    );
    command.child.stderr.on("data", (text) => (studio.log += text));
    const [line] = await Promise.race([once(command.child.stdout, "data"), command.ended.then(() => [])]);
    studio.url = /http\S+/.exec(line)?.[0] ?? "";
    if (!studio.url || (await studio.state()).app.status !== "ready") throw new Error(studio.log);
  });
  afterAll(async () => {
    await studio.stop();
    studio.model.close();
    project.remove();
  });
  return studio;
}
