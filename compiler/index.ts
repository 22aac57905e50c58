export type { Diagnostic } from "./diagnostics/diagnostic.js";
export { loadSettings, type LoadOptions } from "./native/load-settings.js";
