import { build } from "esbuild";

const SOURCE = "packages/studio/src";

/** Bundles the studio's page into `dist/studio/`, and gives the files that went into it. */
export async function bundleStudio() {
  const { metafile } = await build({
    entryPoints: {
      index: `${SOURCE}/index.html`,
      icon: `${SOURCE}/icon.svg`,
      page: `${SOURCE}/main.tsx`,
      style: `${SOURCE}/styles/index.css`,
    },
    outdir: "dist/studio",
    loader: { ".html": "copy", ".svg": "copy" },
    bundle: true,
    minify: true,
    format: "esm",
    target: ["chrome123", "firefox120", "safari17.5"],
    metafile: true,
    logLevel: "warning",
  });
  return Object.keys(metafile.inputs);
}
