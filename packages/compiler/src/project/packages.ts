import { posix } from "node:path";
import { type ComponentId, type Manifest, MANIFEST_FORMAT, type ManifestEntry, nameIn } from "@agboss/core";
import type ts from "typescript";
import { remembered } from "../model/remembered.js";
import type { Steps } from "../read/steps.js";
import { OUTPUT_FOLDER } from "./layout.js";

interface PackageRoot {
  readonly directory: string;
  readonly name: string;
}

type File = Pick<ts.SourceFile, "fileName" | "isDeclarationFile">;

const folderOf = remembered(({ fileName }: File) => posix.dirname(fileName));

/** An id stays the very same string from one compilation to the next, so that maps need not compare its letters. */
const idsIn = remembered<File, Map<string, { root: PackageRoot; id: ComponentId }>>(() => new Map());

/** Another project's build, found beside the declaration files that this one imports. */
export interface Library {
  readonly directory: string;
  /** Absent when the manifest is damaged, or in a format that this compiler does not read. */
  readonly manifest: Manifest | undefined;
  /** Every class and token that the manifest mentions, by name. */
  readonly idsByName: ReadonlyMap<string, readonly ComponentId[]>;
}

/** Knows which package a file belongs to, and what compiled packages say about their classes. */
export class Packages {
  private readonly roots = new Map<string, PackageRoot | undefined>();
  private readonly librariesByDirectory = new Map<string, Library | undefined>();

  /** The declaration files that an id was asked for, and that no manifest describes. */
  readonly undescribed = new Set<string>();

  /** What the libraries met so far say of a class. */
  readonly publishedEntry: (id: ComponentId) => ManifestEntry | undefined;

  constructor(
    readonly projectDirectory: string,
    private readonly readFile: (path: string) => string | undefined,
    steps: Steps,
  ) {
    this.publishedEntry = steps.question("published", (id: ComponentId) => this.entryOf(id));
  }

  /** The libraries met so far. */
  get libraries(): Library[] {
    return [...new Set(this.librariesByDirectory.values())].filter((library) => library !== undefined);
  }

  idOf(file: File, name: string): ComponentId {
    const { fileName, isDeclarationFile } = file;
    const published = isDeclarationFile ? this.publishedId(fileName, name) : undefined;
    if (published) return published;
    const folder = folderOf(file);
    if (isDeclarationFile && !this.libraryAt(folder)) this.undescribed.add(fileName);
    const root = this.rootOf(folder) ?? { directory: this.projectDirectory, name: "app" };
    const ids = idsIn(file);
    const last = ids.get(name);
    if (last?.root.name === root.name && last.root.directory === root.directory) return last.id;
    const id = `${root.name}/${relativePath(root.directory, fileName).normalize("NFC")}#${name}`;
    ids.set(name, { root, id });
    return id;
  }

  nameOfPackage(file: string): string {
    return this.rootOf(posix.dirname(file))?.name ?? "app";
  }

  private entryOf(id: ComponentId): ManifestEntry | undefined {
    for (const { manifest } of this.libraries) {
      if (manifest && Object.hasOwn(manifest.components, id)) return manifest.components[id];
    }
    return undefined;
  }

  /** The library that a file or folder lies in. */
  libraryAt(path: string): Library | undefined {
    if (path === this.projectDirectory) return undefined;
    if (!this.librariesByDirectory.has(path)) {
      const text = this.readFile(`${path}/${OUTPUT_FOLDER}/manifest.json`);
      const isTop = this.rootOf(path)?.directory === path || posix.dirname(path) === path;
      const above = (): Library | undefined => (isTop ? undefined : this.libraryAt(posix.dirname(path)));
      this.librariesByDirectory.set(path, text === undefined ? above() : parseLibrary(path, text));
    }
    return this.librariesByDirectory.get(path);
  }

  /** Declarations keep no trace of their source's path, so a name is matched first, then the most alike path. */
  private publishedId(file: string, name: string): ComponentId | undefined {
    const library = this.libraryAt(posix.dirname(file));
    const prefix = `${this.nameOfPackage(file)}/`;
    const segments = segmentsOf(file);
    const likeness = (id: ComponentId): number => {
      const differsAt = segmentsOf(id.slice(0, id.lastIndexOf("#"))).findIndex(
        (one, at) => one !== segments[at],
      );
      return differsAt === -1 ? segments.length : differsAt;
    };
    const candidates = library?.idsByName.get(name)?.filter((id) => id.startsWith(prefix));
    return candidates?.toSorted((a, b) => likeness(b) - likeness(a))[0];
  }

  private rootOf(directory: string): PackageRoot | undefined {
    if (!this.roots.has(directory)) {
      const text = this.readFile(`${directory}/package.json`);
      const parent = posix.dirname(directory);
      const above = (): PackageRoot | undefined => (parent === directory ? undefined : this.rootOf(parent));
      this.roots.set(directory, text === undefined ? above() : { directory, name: packageName(text) });
    }
    return this.roots.get(directory);
  }
}

/** `posix.relative`, which is slow, for the usual case. */
function relativePath(folder: string, file: string): string {
  return file.startsWith(`${folder}/`) ? file.slice(folder.length + 1) : posix.relative(folder, file);
}

/** A path's segments from the file upwards, without its extension. */
function segmentsOf(path: string): string[] {
  return path
    .replace(/(\.d)?\.[cm]?tsx?$/, "")
    .split("/")
    .reverse();
}

function packageName(text: string): string {
  const { name } = (parseJson(text) ?? {}) as { name?: unknown };
  return typeof name === "string" && name !== "" ? name : "app";
}

function parseLibrary(directory: string, text: string): Library {
  const idsByName = new Map<string, ComponentId[]>();
  const parsed = parseJson(text, (key, value) => {
    if (key === "id" && typeof value === "string") {
      const name = nameIn(value);
      idsByName.set(name, [...(idsByName.get(name) ?? []), value]);
    }
    return value;
  }) as Partial<Manifest> | undefined;
  const isReadable = parsed?.format === MANIFEST_FORMAT && parsed.components instanceof Object;
  return { directory, manifest: isReadable ? (parsed as Manifest) : undefined, idsByName };
}

function parseJson(text: string, reviver?: (key: string, value: unknown) => unknown): unknown {
  try {
    return JSON.parse(text, reviver);
  } catch {
    return undefined;
  }
}
