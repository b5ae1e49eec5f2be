// What a measure works with. Each part is made when it is first asked for, so a short run installs only what it needs.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { build } from "esbuild";
import { writeProject } from "../projects.js";
import { PEERS } from "./contenders.js";
import { hashOf, installAgboss, installPeers, unlessDone } from "./install.js";
import { GENERATED } from "./paths.js";
import { execute, sample, startModelServer } from "./processes.js";

/** Tries `work` once. If it failed, so does every later call, at once. */
function once(work) {
  let outcome;
  return () => {
    try {
      outcome ??= { value: work() };
    } catch (error) {
      outcome = { error };
    }
    if (outcome.error) throw outcome.error;
    return outcome.value;
  };
}

export class Stage {
  #peers = once(() => installPeers(this.node));
  #agboss = once(() => installAgboss(this.node));
  #modelUrl;

  constructor({ node, isQuick }) {
    this.node = node;
    this.isQuick = isQuick;
  }

  get agboss() {
    return this.#agboss();
  }

  modelUrl() {
    return (this.#modelUrl ??= startModelServer(this.node));
  }

  /** Every contender is still getting faster after several seconds, and all get the same time. */
  timing({ warmUpMs = 8000, measureMs = 2000 } = {}) {
    return this.isQuick ? { warmUpMs: 0, measureMs: 50 } : { warmUpMs, measureMs };
  }

  /** Builds a project with the installed `agboss build`, and gives its folder. */
  project(source) {
    const folder = join(this.agboss.folder, "projects", hashOf(source).slice(0, 12));
    unlessDone(folder, this.agboss.stamp, () => {
      writeProject(folder, source);
      execute(this.node, [join(this.agboss.folder, "node_modules/agboss/dist/cli.js"), "build"], {
        cwd: folder,
      });
    });
    return folder;
  }

  /** The module that a probe opens: `contenders/<contender>/<name>.js`, or for agboss its `[name, source]`. */
  app(contender, name, [ownName, source] = []) {
    const { folder } = PEERS.includes(contender) ? this.#peers() : this.agboss;
    if (contender !== "agboss") return join(folder, "contenders", contender, `${name}.js`);

    const app = join(this.project(source), `${ownName}.js`);
    writeFileSync(
      app,
      `import { open as openWith } from "../../contenders/agboss/${ownName}.js";
import { Bench, Start } from "./dist/bench.js";
export const open = (options) => openWith({ ...options, project: { Bench, Start } });`,
    );
    return app;
  }

  /** Bundles an app, with the same settings for every contender. Gives its new path, and esbuild's `metafile`. */
  async bundle(app, { splitting = true, external = [] } = {}) {
    const outdir = join(dirname(app), "bundles", [basename(app, ".js"), splitting, ...external].join("-"));
    rmSync(outdir, { recursive: true, force: true });
    const { metafile } = await build({
      entryPoints: { app },
      outdir,
      absWorkingDir: GENERATED,
      bundle: true,
      minify: true,
      splitting,
      external,
      format: "esm",
      platform: "node",
      target: "node24",
      legalComments: "none",
      // For the dependencies that are CommonJS.
      banner: { js: 'const require=process.getBuiltinModule("module").createRequire(import.meta.url);' },
      metafile: true,
      logLevel: "silent",
    });
    return { app: join(outdir, "app.js"), metafile };
  }

  sample(probe, options, flags) {
    return sample(this.node, probe, options, flags);
  }

  /** A sample that has the `path` of a new database. It is on the checkout's disk, since /tmp may be in memory. */
  sampleWithDatabase(probe, options) {
    const folder = join(GENERATED, "database");
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder);
    try {
      return this.sample(probe, { ...options, path: join(folder, "bench.db") });
    } finally {
      rmSync(folder, { recursive: true });
    }
  }
}
