// Bundles the entries' JavaScript in one pass, so that a class exists once however many entries lead to it.
import { build } from "rolldown";
import { parseSync, Visitor } from "rolldown/utils";

const LINE_LENGTH = 120;

/**
 * Each file costs a cold start about half a millisecond. So all that every app loads is in these two, and not in one for
 * each set of entries that shares a module. The first is what the compiler loads too.
 */
const groups = [
  { name: "core", test: /packages[\\/]core[\\/]src[\\/](?!interpreter|index)/, priority: 1 },
  { name: "runtime", test: /runtime[\\/]src[\\/]entries[\\/](index|dto|models|units|memory)\.ts$/ },
];

/** Less to scan at a cold start. Functions and classes keep their names and their shape, for stack traces. */
const minify = {
  compress: false,
  mangle: { toplevel: false, keepNames: true },
  // One other character would make V8 hold the whole file at two bytes each.
  codegen: { removeWhitespace: true, asciiOnly: true },
};

/** Node loads TypeScript three times as fast by `require` as by `import`, which first scans it for exports. */
const requireTypeScript = {
  name: "require-typescript",
  resolveId: { filter: { id: /^typescript$/ }, handler: (id) => `\0${id}` },
  load: {
    filter: { id: /^.typescript$/ },
    handler: () => `import { createRequire } from "node:module";
      export default /* @__PURE__ */ (() => createRequire(import.meta.url)("typescript"))();`,
  },
};

/** Node prints the line that an uncaught error came from, which would be the whole file. */
const shortLines = {
  name: "short-lines",
  generateBundle(_options, chunks) {
    for (const chunk of Object.values(chunks)) {
      const { code, fileName } = chunk;
      const ends = [];
      const visit = ({ body }) => ends.push(...body.map(({ end }) => end));
      new Visitor({ Program: visit, ClassBody: visit, BlockStatement: visit }).visit(
        parseSync(fileName, code).program,
      );
      const cuts = [0];
      for (const end of ends.sort((a, b) => a - b)) if (end - cuts.at(-1) > LINE_LENGTH) cuts.push(end);
      chunk.code = cuts.map((cut, index) => code.slice(cut, cuts[index + 1])).join("\n");
    }
  },
};

/** Gives the paths of the modules that went in. */
export async function bundleCode(input, { isExternal, define }) {
  const { output } = await build({
    input,
    platform: "node",
    external: (id) => id !== "typescript" && isExternal(id),
    transform: { define, target: "node20.19" },
    checks: { bundlerTimings: false },
    plugins: [requireTypeScript, shortLines],
    output: {
      dir: "dist",
      chunkFileNames: "chunks/[name]-[hash].js",
      codeSplitting: { groups },
      topLevelVar: true,
      minify,
      // Users' bundlers read the annotations.
      comments: { legal: false, jsdoc: false, annotation: true },
    },
  });
  return output.flatMap(({ moduleIds }) => moduleIds);
}
