// Builds algebench_widgets/static: the bundle, with its styles and fonts inside, and the loader.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import * as esbuild from "esbuild";

const OUT = "algebench_widgets/static";
// The notices head the bundle, so that they travel with every notebook and export.
const notices = await readFile("NOTICE.md", "utf8");
const watching = process.argv.includes("--watch");

// Every browser that runs JupyterLab reads woff2, and the other formats would add 1.1 MB.
const woff2Only = {
  name: "woff2-only",
  setup(build) {
    build.onLoad({ filter: /katex\.min\.css$/ }, async ({ path }) => ({
      loader: "css",
      contents: (await readFile(path, "utf8")).replace(
        /,url\([^)]+\.(woff|ttf)\) format\("\w+"\)/g,
        "",
      ),
    }));
  },
};

// One file is easier to ship than two: the styles become the constant that host/styles.ts reads.
const stylesInside = {
  name: "styles-inside",
  setup(build) {
    build.onEnd(async ({ errors, outputFiles }) => {
      if (errors.length) return;
      const text = (ending) => outputFiles.find(({ path }) => path.endsWith(ending)).text;
      const styles = `const ALGEBENCH_STYLES=${JSON.stringify(text(".css"))};`;
      const code = `/*\n${notices}\n*/\n${styles}\n${text(".js")}`;
      await writeFile(`${OUT}/bundle.js`, code);
      await writeFile(`${OUT}/bundle.js.gz`, gzipSync(code));
    });
  },
};

await mkdir(OUT, { recursive: true });

const shared = { bundle: true, format: "esm", target: "es2022", minify: !watching, outdir: OUT };
await esbuild.build({ ...shared, entryPoints: ["js/loader.ts", "js/preload.ts"] });

const bundle = await esbuild.context({
  ...shared,
  entryPoints: ["js/index.tsx"],
  loader: { ".woff2": "dataurl" },
  plugins: [woff2Only, stylesInside],
  write: false,
});
if (watching) {
  await bundle.watch();
} else {
  await bundle.rebuild().finally(() => bundle.dispose());
}
