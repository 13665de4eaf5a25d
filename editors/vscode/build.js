// Bundles the extension into dist/, with the licences of the packages that the bundle holds.

const fs = require("node:fs");
const path = require("node:path");
const esbuild = require("esbuild");

const { metafile } = esbuild.buildSync({
  entryPoints: ["src/extension.js"],
  outfile: "dist/extension.js",
  bundle: true,
  external: ["vscode"],
  metafile: true,
  minify: true,
  platform: "node",
  target: "node20",
});

const PACKAGE = /.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const packages = new Set(Object.keys(metafile.inputs).flatMap((file) => file.match(PACKAGE) ?? []));
const licences = [...packages].sort().map((folder) => {
  const file = fs.readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  return `== ${path.basename(folder)}\n\n${fs.readFileSync(path.join(folder, file), "utf8")}`;
});
fs.writeFileSync("dist/third-party-licences.txt", licences.join("\n\n"));
fs.copyFileSync("../../LICENSE", "LICENSE");
