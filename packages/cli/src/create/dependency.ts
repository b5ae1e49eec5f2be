import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve, sep } from "node:path";
import { CommandError, UsageError } from "../failure.js";
import { pack } from "./pack.js";

/** How a new project gets agboss, which is on no registry. */
export interface Dependency {
  /** The value in `dependencies`. */
  readonly spec: string;
  /** A tarball to keep in the project, so that it installs on any machine. */
  readonly archive?: { readonly file: string; readonly read: () => Uint8Array };
}

interface PackageFile {
  readonly version?: string;
  readonly dependencies?: Readonly<Record<string, string>>;
  readonly devDependencies?: Readonly<Record<string, string>>;
  /** In a lockfile. */
  readonly packages?: Readonly<Record<string, { readonly resolved?: string }>>;
}

const TARBALL = /\.(tgz|tar\.gz)$/;
const REMOTE = /^(git\+[a-z]+:|git:|git@|https?:|github:|gitlab:|bitbucket:)/;
/** A password, a token in place of a login, or a signed query: none may be copied into a new project. */
const MAY_HOLD_SECRET = /^(git\+)?https?:\/\/[^/]*@|:\/\/[^/@]*:[^/@]*@|\?/;

export function agbossDependency(given: string | undefined): Dependency {
  if (given !== undefined) return fromOption(given);
  const manifest = createRequire(import.meta.url).resolve("agboss/package.json");
  const root = dirname(manifest);
  const origin = originOf(root);
  if (origin && REMOTE.test(origin.spec) && !MAY_HOLD_SECRET.test(origin.spec)) return { spec: origin.spec };

  const tarball =
    origin && TARBALL.test(origin.spec) && resolve(origin.project, origin.spec.replace(/^file:/, ""));
  const file = `vendor/agboss-${readJson(manifest).version ?? "0"}.tgz`;
  const read = (): Uint8Array => (tarball && existsSync(tarball) ? readFileSync(tarball) : pack(root));
  return { spec: `file:${file}`, archive: { file, read } };
}

/** A path is made absolute: the user wrote it from the working directory, and npm reads it from the project. */
function fromOption(spec: string): Dependency {
  if (spec.trim() === "") {
    throw new UsageError("--agboss is empty.", { fix: "Give a tarball, a folder or a git URL." });
  }
  const isPath =
    /^(file:(?!\/\/)|\.{0,2}[/\\]|\.{1,2}$|[A-Za-z]:[/\\])/.test(spec) ||
    (TARBALL.test(spec) && !spec.includes(":"));
  if (!isPath) return { spec };
  const path = resolve(spec.replace(/^file:/, ""));
  if (!existsSync(path)) throw new CommandError(`--agboss names ${spec}, which does not exist.`);
  return { spec: `file:${path.split(sep).join("/")}` };
}

/** What the project that installed this copy asked for. The folders of npx's cache are such projects too. */
function originOf(root: string): { project: string; spec: string } | undefined {
  const at = root.indexOf(`${sep}node_modules${sep}`);
  if (at === -1) return undefined;
  const project = root.slice(0, at);
  const { dependencies, devDependencies } = readJson(join(project, "package.json"));
  const spec = [
    dependencies?.agboss,
    devDependencies?.agboss,
    ...["package-lock.json", "node_modules/.package-lock.json"].map(
      (lockfile) => readJson(join(project, lockfile)).packages?.["node_modules/agboss"]?.resolved,
    ),
  ].find((one) => one !== undefined && (REMOTE.test(one) || TARBALL.test(one)));
  return spec === undefined ? undefined : { project, spec };
}

/** A file that cannot be read only means that agboss is packed instead. */
function readJson(path: string): PackageFile {
  try {
    return (JSON.parse(readFileSync(path, "utf8").replace(/^\uFEFF/, "")) as PackageFile | null) ?? {};
  } catch {
    return {};
  }
}
