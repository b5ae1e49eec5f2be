import { beforeAll, describe, expect, test } from "vitest";
import { printedBy, startNode } from "../hosts/processes.js";
import { PLUGINS, SAMPLE, tsconfigWith } from "../hosts/sample.js";
import { followChanges, VITEST_FILES } from "../hosts/vitest-watch.js";
import { installedProject } from "./support.js";

type Installed = Awaited<ReturnType<typeof installedProject>>;

test("vitest in watch mode follows every dependency of a manifest", async () => {
  const config = `import { defineConfig } from "vitest/config";
import agboss from "agboss/vite";
export default defineConfig({ plugins: [agboss()], test: { globals: true } });`;
  const project = await installedProject(
    { ...VITEST_FILES, "vitest.config.ts": config },
    "vitest@4",
    "@types/node@20",
  );
  const checked = await project.npx(
    "tsc",
    "--ignoreConfig",
    "--noEmit",
    "--skipLibCheck",
    "--module",
    "nodenext",
    "vitest.config.ts",
  );
  expect(checked).toMatchObject({ status: 0, stdout: "" });
  await followChanges(
    startNode(project.directory, "node_modules/vitest/vitest.mjs", "--watch"),
    project.write,
  );
});

describe("a NestJS application, in CommonJS with experimental decorators", () => {
  const main = `import "reflect-metadata";
import { Inject, Injectable, Module } from "@nestjs/common";
import { NestFactory } from "@nestjs/core";
import { type App, createApp, Injectable as AgbossInjectable } from "agboss";
import { GreetWorkflow } from "./greet.workflow.js";
import { GreetStart } from "./index.js";

@Injectable()
@AgbossInjectable()
export class Names {
  readonly first = "Ada";
}

@Injectable()
class Greeter {
  constructor(private readonly names: Names, @Inject("APP") private readonly app: App) {}
  async greet() {
    return (await this.app.execute(GreetStart, { name: this.names.first })).output?.text;
  }
}

@Module({ providers: [Names, Greeter, { provide: "APP", useFactory: () => createApp(GreetWorkflow) }] })
class RootModule {}

void NestFactory.createApplicationContext(RootModule, { logger: ["error"] })
  .then((nest) => nest.get(Greeter).greet())
  .then(console.log);
`;
  let project: Installed;
  beforeAll(async () => {
    const legacy = { experimentalDecorators: true, emitDecoratorMetadata: true, declaration: true };
    const files = {
      ...SAMPLE,
      "package.json": { name: "app" },
      "tsconfig.json": tsconfigWith({ ...PLUGINS, ...legacy }),
      "src/main.ts": main,
    };
    const nest = ["@nestjs/common@11", "@nestjs/core@11", "reflect-metadata", "rxjs"];
    project = await installedProject(files, "typescript@~6.0.3", "ts-patch@4", ...nest);
  });

  test("builds with tspc in one pass from a clean checkout", async () => {
    expect(await project.npx("tspc", "--outDir", "by-tspc")).toMatchObject({ status: 0, stdout: "" });
    expect(await printedBy(project.directory, "by-tspc/main.js")).toBe("Hello, Ada");
  });

  test("builds with agboss build", async () => {
    expect(await project.npx("agboss", "build")).toMatchObject({ status: 0, stdout: "" });
    expect(await printedBy(project.directory, "dist/main.js")).toBe("Hello, Ada");
  });

  test("runs from its sources", async () => {
    expect(await printedBy(project.directory, "--import", "agboss/register", "src/main.ts")).toBe(
      "Hello, Ada",
    );
  });

  test("fails under tspc --noEmit with our diagnostic", async () => {
    project.write({ "src/chat.prompt.md": undefined });
    const { status, stdout } = await project.npx("tspc", "--noEmit");
    project.write({ "src/chat.prompt.md": SAMPLE["src/chat.prompt.md"] });
    expect(status).not.toBe(0);
    expect(stdout).toMatch(/^src\/chat\.agent\.ts\(2,\d+\): error TS990001: \[prompt\./);
  });
});

test("node --import agboss/register runs ES modules, with nothing else installed", async () => {
  const { directory } = await installedProject(SAMPLE);
  expect(await printedBy(directory, "--import", "agboss/register", "src/main.ts")).toBe("Hello, Ada");
});
