// The worker. It answers each message from the page with one message.
import { createService, type Service } from "./service.js";

/** The text of each standard file, by its name. The build fills it in. */
declare const STANDARD_FILES: Record<string, string>;

const service = createService(STANDARD_FILES);

addEventListener("message", ({ data }: MessageEvent<{ method: keyof Service; args: unknown[] }>) => {
  try {
    postMessage({ result: Reflect.apply(service[data.method], service, data.args) });
  } catch (failure) {
    postMessage({ failure: failure instanceof Error ? failure.message : String(failure) });
  }
});
