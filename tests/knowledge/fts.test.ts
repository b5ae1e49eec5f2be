import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { SqliteFtsConnector } from "agboss/rag";
import fc from "fast-check";
import Libsql from "libsql";
import { expect, onTestFinished, test, vi } from "vitest";
import { type Files, tempProject } from "../support/project.js";

function library(documents: Files, dbFile = "index/docs.db") {
  const project = tempProject(
    Object.fromEntries(Object.entries(documents).map(([name, content]) => [`docs/${name}`, content])),
  );
  const options = { folder: project.path("docs"), dbFile: project.path(dbFile) };
  const connect = () => {
    const made = new SqliteFtsConnector(options);
    onTestFinished(() => made.onDestroy());
    return made;
  };
  const connector = connect();
  const find = async (query: string, topK = 10) => (await connector.retrieve(query, { topK })).results;
  const sources = async (query: string) => (await find(query)).map(({ source }) => source);
  return { ...project, options, connect, connector, find, sources };
}

function onDatabase(path: string, statements: string) {
  const database = new Libsql(path);
  database.exec(statements);
  database.close();
}

const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le");

test("documents are found in any script, case, normal form and encoding", async () => {
  const { sources, find } = library({
    "zh.md": "我们的退款政策很简单。猫也可以。",
    "ja.md": "東京のサーバーはiPhone15に対応します。",
    "kyoto.md": "京都",
    "th.md": "นโยบายการคืนเงินของเรา",
    "ko.md": "환불은 무료입니다",
    "hi.md": "धनवापसी नीति",
    "he.md": "שָׁלוֹם",
    "ar.md": "مَرْحَبًا",
    "eu.md": "Café Straße Łódź ΟΔΌΣ ЁЛКА İstanbul co\u00adoperate".normalize("NFD"),
    "deep/er/crlf.md": "\uFEFF# Title\r\n\r\nRefunded \r\n\u001b[32mparcels\r\n",
    "le.txt": utf16("zebra"),
    "be.txt": utf16("yak").swap16(),
  });
  const expected = {
    "zh.md": ["退款", "猫", "猫在哪里", "政策是什么？"],
    "ja.md": ["東京", "サーバー", "ｻｰﾊﾞｰ", "iphone15"],
    "th.md": ["คืนเงิน", "ก", "กา"],
    "ko.md": ["환불", "환불".normalize("NFD")],
    "hi.md": ["नीति"],
    "he.md": ["שלום"],
    "ar.md": ["مرحبا"],
    "eu.md": ["CAFE", "café", "cafe\u0301", "strasse", "lodz", "οδος", "елка", "istanbul", "cooperate"],
    "deep/er/crlf.md": ["refunds", "deep"],
    "le.txt": ["zebra"],
    "be.txt": ["yak"],
  };
  for (const [source, queries] of Object.entries(expected)) {
    for (const query of queries) expect(await sources(query), query).toEqual([source]);
  }
  expect(await find("parcel")).toEqual([
    { text: "# Title\n\nRefunded\nparcels", source: "deep/er/crlf.md", score: 1 },
  ]);
});

test("any query is only text, and the best hit comes first", async () => {
  const { sources, find } = library({
    "x.md": "apple pie",
    "y.md": "apple tree, tall and green",
    "z.md": "pear",
  });
  const many = Array.from({ length: 50_000 }, (_, index) => `w${index}`).join(" ");
  for (const query of [
    '"pear',
    "pear*",
    "NOT pear",
    "NEAR(pear",
    "text:pear",
    "^pear\0",
    "\ud800pear",
    `${many} pear`,
  ]) {
    expect(await sources(query), query.slice(0, 20)).toEqual(["z.md"]);
  }
  for (const query of ["", " ", '"', "?!*()-", "\0", "\u0301", "q".repeat(1e6)])
    expect(await find(query)).toEqual([]);
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: "binary" }), async (noise) => {
      expect(await sources(`${noise} pear`)).toContain("z.md");
    }),
    { seed: 1, numRuns: 100 },
  );

  const [first, second] = await find("apple pie");
  expect(first).toMatchObject({ source: "x.md", score: 1 });
  expect(second?.score).toSatisfy((score: number) => score > 0 && score < 1);
  expect(await find("apple", 1)).toHaveLength(1);
});

test("chunks follow Markdown, lose nothing and split no character", async () => {
  const family = "👩‍👩‍👧";
  const code = "```sh\n# comment\n\nrun\n```";
  const { find } = library({
    "guide.md": `# Top\n\n## First\n\nAlpha\n\n${code}\n\n## Second\n\n${"Beta gamma. ".repeat(100)}`,
    "emoji.md": `a${family.repeat(300)}`,
    "marks.md": `b${"\u{1d167}".repeat(900)}`,
  });
  const texts = async (query: string) => (await find(query)).map(({ text }) => text);
  expect(await texts("comment")).toEqual([`# Top\n\n## First\n\nAlpha\n\n${code}`]);
  const long = await texts("second");
  expect(long.map((text) => text.length <= 800 && text.endsWith("gamma."))).toEqual([true, true]);
  expect(long.join().match(/Beta/g)).toHaveLength(100);
  expect((await texts("emoji")).map((text) => text.replaceAll(family, "")).join("")).toBe("a");
  expect((await texts("emoji")).join("")).toHaveLength(1 + 300 * family.length);
  expect((await texts("marks")).map((text) => text.length <= 800 && !/[\p{Cs}\uFFFD]/u.test(text))).toEqual([
    true,
    true,
    true,
  ]);
});

test("an update writes only what has changed, and notices deletions and renames", async () => {
  const { connector, write, path, sources } = library({
    "a.md": "apple",
    "b.md": "pear",
    "c.md": "plum",
    "d.md": "fig",
  });
  expect(await connector.index()).toEqual({ documents: 4, chunks: 4, updated: 4, removed: 0, skipped: [] });
  expect(await connector.index()).toMatchObject({ updated: 0, removed: 0 });

  write({ "docs/a.md": "quince", "docs/b.md": undefined });
  renameSync(path("docs/c.md"), path("docs/e.md"));
  expect(await connector.index()).toMatchObject({ documents: 3, chunks: 3, updated: 2, removed: 2 });
  expect(await sources("apple pear plum")).toEqual(["e.md"]);
  expect(await sources("quince")).toEqual(["a.md"]);
});

test("what is no document is skipped, and named unless it is hidden", async () => {
  const { connector, path } = library(
    {
      "a.md": "apple",
      "empty.md": "",
      "logo.png": Uint8Array.of(0x89, 0x50, 0, 1),
      "nul.txt": "a\0b",
      "old.txt": Buffer.from("café", "latin1"),
      "huge.txt": "x".repeat(5 * 1024 * 1024 + 1),
      "paper.pdf": "%PDF-1.4",
      ".git/config": "apple",
    },
    "docs/index.db",
  );
  const links = { again: ".", up: "..", self: "self", "alias.md": "a.md" };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, path(`docs/${name}`));
  await connector.index();
  const { documents, skipped } = await connector.index();
  expect(documents).toBe(2);
  expect(skipped.map(({ source, reason }) => `${source}: ${reason}`)).toEqual([
    "huge.txt: it is larger than 5 MB",
    "logo.png: it is not a text file",
    "nul.txt: it has NUL bytes; if it is text, save it as UTF-8 without them",
    "old.txt: it is not UTF-8 or UTF-16; if it is text, save it as UTF-8",
    "paper.pdf: it is not a text file",
    "self: it cannot be read (ELOOP)",
    "up: it is a link that leads out of the folder",
  ]);
});

test("a missing folder is an error that leaves the index as it is", async () => {
  const { connector, path, sources } = library({ "a.md": "apple" });
  await connector.index();
  rmSync(path("docs"), { recursive: true });
  await expect(connector.index()).rejects.toThrow(`${path("docs")} cannot be indexed: it does not exist`);
  expect(await sources("apple")).toEqual(["a.md"]);
  await expect(library({}).find("apple")).rejects.toMatchObject({ code: "rag.missing-folder" });
  expect(() => new SqliteFtsConnector({ folder: "", dbFile: "a.db" })).toThrow(
    "`folder` of SqliteFtsConnector",
  );
});

test("a file that is not ours is never written to", async () => {
  const { path, write, options } = library({ "a.md": "apple" });
  write({ "one.txt": "1", "long.txt": "notes ".repeat(999) });
  onDatabase(path("own.db"), "CREATE TABLE documents (name); INSERT INTO documents VALUES ('mine')");
  for (const dbFile of ["one.txt", "long.txt", "own.db"].map(path)) {
    const before = readFileSync(dbFile);
    const connector = new SqliteFtsConnector({ ...options, dbFile });
    await expect(connector.index()).rejects.toMatchObject({ code: "rag.foreign-file" });
    await expect(connector.retrieve("apple", { topK: 1 })).rejects.toMatchObject({
      code: "rag.foreign-file",
    });
    expect(readFileSync(dbFile).equals(before)).toBe(true);
  }
});

test("an index of another version, or one that was deleted, is built again", async () => {
  const { sources, write, options, path } = library({ "a.md": "apple" });
  await sources("apple");
  write({ "docs/b.md": "pear" });
  expect(await sources("pear")).toEqual([]);
  onDatabase(options.dbFile, "CREATE TABLE later (x); PRAGMA user_version = 99");
  expect(await sources("pear")).toEqual(["b.md"]);

  write({ "docs/c.md": "plum" });
  rmSync(path("index"), { recursive: true });
  expect(await sources("plum")).toEqual(["c.md"]);
});

test("searches that race on an empty index all find it whole", async () => {
  const documents = Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`${index}.md`, "apple"]));
  const { connect, connector } = library(documents);
  const searches = [connector, connect()].flatMap((one) =>
    Array.from({ length: 10 }, () => one.retrieve("apple", { topK: 99 })),
  );
  for (const { results } of await Promise.all(searches)) expect(results).toHaveLength(20);
});

test("the first searches build the index once, and warn of what it leaves out", async () => {
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => undefined);
  onTestFinished(() => warn.mockRestore());
  const { sources } = library({ "a.md": "apple", "a.pdf": "", "b.pdf": "" });
  await Promise.all(Array.from({ length: 10 }, () => sources("apple")));
  expect(warn).toHaveBeenCalledExactlyOnceWith(
    expect.stringContaining("leaves out a.pdf: it is not a text file. `agboss rag index` names the other 1."),
    "AgbossWarning",
  );
});

const sections = (word: string) => `# Part\n\n${word}\n\n`.repeat(1000);

test("indexing gives way to the event loop, and a close stops it", async () => {
  const { connector, connect, write } = library({ "a.md": sections("apple") });
  let turns = 0;
  let next: NodeJS.Immediate | undefined;
  const count = () => (turns++, (next = setImmediate(count)));
  await connector.index({ onProgress: ({ done }) => (done === 0 ? count() : clearImmediate(next)) });
  expect(turns).toBeGreaterThan(30);

  write({ "docs/a.md": sections("pear") });
  await expect(connector.index({ onProgress: () => void connector.onDestroy() })).rejects.toThrow("closed");
  expect((await connect().retrieve("apple", { topK: 2000 })).results).toHaveLength(1000);
});

test("a search sees each document whole while another process indexes", async () => {
  const { find, write, options, directory } = library({ "a.md": sections("apple") });
  await find("apple");
  write({
    "docs/a.md": sections("pear"),
    "index.js": `import { SqliteFtsConnector } from "agboss/rag";
      await new SqliteFtsConnector(${JSON.stringify(options)}).index();`,
  });
  const child = spawn(process.execPath, ["index.js"], { cwd: directory, stdio: "inherit" });
  const ended = once(child, "exit");
  while (child.exitCode === null && child.signalCode === null) {
    const texts = (await find("apple pear", 3000)).map(({ text }) => text);
    expect([texts.length, new Set(texts).size]).toEqual([1000, 1]);
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  expect((await ended)[0]).toBe(0);
  expect(await find("apple")).toEqual([]);
});
