/* The package as it is shipped. By URL, since the files are there only after a build. */
export const { compile, loadSettings } = await import(new URL("../../dist/index.js", import.meta.url).href);
export const { createEngine } = await import(new URL("../../dist/runtime.js", import.meta.url).href);
