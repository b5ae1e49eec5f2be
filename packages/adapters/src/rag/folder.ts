import { readdir, realpath, stat } from "node:fs/promises";
import { isAbsolute, join, relative, sep } from "node:path";
import { AgbossError, type IndexReport, messageOf } from "@agboss/runtime";

export type Skipped = IndexReport["skipped"][number];

export interface Found {
  /** From the folder, with forward slashes. */
  readonly source: string;
  /** Without links. */
  readonly path: string;
}

export interface Listing {
  readonly files: Found[];
  readonly skipped: Skipped[];
}

export function unreadable(error: unknown): string {
  return `it cannot be read (${(error as NodeJS.ErrnoException).code ?? messageOf(error)})`;
}

/** Each file under a folder once, but for what is hidden and for the index's own files. */
export async function listFolder(folder: string, dbFile: string): Promise<Listing> {
  const root = await rootOf(folder);
  const index = await realpath(dbFile).catch(() => dbFile);
  const seen = new Set([root, ...["", "-wal", "-shm", "-journal"].map((ending) => index + ending)]);
  const listing: Listing = { files: [], skipped: [] };
  const links: Found[] = [];

  const skipping = (source: string, work: Promise<void>): Promise<unknown> =>
    work.catch((error: unknown) => listing.skipped.push({ source, reason: unreadable(error) }));

  async function take(found: Found, kind: { isFile(): boolean; isDirectory(): boolean }): Promise<void> {
    if (seen.has(found.path)) return;
    seen.add(found.path);
    if (kind.isFile()) listing.files.push(found);
    else if (kind.isDirectory()) await skipping(found.source, enter(found.path, `${found.source}/`));
    else listing.skipped.push({ source: found.source, reason: "it is not a regular file" });
  }

  async function enter(directory: string, prefix: string): Promise<void> {
    const entries = await readdir(directory, { withFileTypes: true });
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
      const found = { source: prefix + entry.name, path: join(directory, entry.name) };
      if (entry.isSymbolicLink()) links.push(found);
      else await take(found, entry);
    }
  }

  async function follow({ source, path: link }: Found): Promise<void> {
    const path = await realpath(link);
    const way = relative(root, path);
    if (way.split(sep)[0] === ".." || isAbsolute(way)) {
      listing.skipped.push({ source, reason: "it is a link that leads out of the folder" });
    } else await take({ source, path }, await stat(path));
  }

  await enter(root, "").catch((cause: unknown) => {
    throw missingFolder(folder, cause);
  });
  // Links come last, so that a file goes by its own name if it has one.
  for (const link of links) await skipping(link.source, follow(link));
  return listing;
}

function rootOf(folder: string): Promise<string> {
  return realpath(folder).catch((cause: unknown) => {
    throw missingFolder(folder, cause);
  });
}

function missingFolder(folder: string, cause: unknown): AgbossError {
  const { code } = cause as NodeJS.ErrnoException;
  const why =
    code === "ENOENT" ? "it does not exist" : code === "ENOTDIR" ? "it is a file" : unreadable(cause);
  return new AgbossError(
    "rag.missing-folder",
    `The folder ${folder} cannot be indexed: ${why}. Put the documents there, or correct \`folder\`.`,
  );
}
