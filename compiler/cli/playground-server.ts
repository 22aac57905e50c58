// Serves the playground's folder on loopback. No request names a file on disk: it picks one of those read at the start.
import { readdirSync, readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type Server } from "node:http";
import { extname, join } from "node:path";

export const LOOPBACK = "127.0.0.1";

const TYPES = new Map([
  [".html", "text/html"],
  [".css", "text/css"],
  [".js", "text/javascript"],
  [".json", "application/json"],
  [".svg", "image/svg+xml"],
]);

/** The page states its own content security policy. This one binds the worker, and keeps the page out of frames. */
const HEADERS = {
  "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
  "Cross-Origin-Resource-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
  "Cache-Control": "no-store",
};

interface Reply {
  readonly status: number;
  readonly body: string | Buffer;
  readonly type?: string | undefined;
}

/** `readProject` gives the content of `project.json`. It is asked each time, so that a reload shows the saved policy. */
export function createPlaygroundServer(folder: string, readProject: () => unknown): Server {
  const files = new Map(readdirSync(folder).map((name) => [`/${name}`, readFileSync(join(folder, name))]));

  function reply(request: IncomingMessage): Reply {
    if (!namesLoopback(request)) return { status: 403, body: "Open the address that permc printed." };
    if (request.method !== "GET" && request.method !== "HEAD") return { status: 405, body: "Only GET is served." };
    const path = (request.url ?? "").replace(/\?.*/s, "").replace(/^\/$/, "/index.html");
    try {
      const body = path === "/project.json" ? JSON.stringify(readProject()) : files.get(path);
      return body ? { status: 200, body, type: TYPES.get(extname(path)) } : { status: 404, body: "Not found." };
    } catch (failure) {
      return { status: 500, body: (failure as Error).message };
    }
  }

  return createServer((request, response) => {
    const { status, body, type = "text/plain" } = reply(request);
    response.writeHead(status, { ...HEADERS, Allow: "GET, HEAD", "Content-Type": `${type}; charset=utf-8` }).end(body);
  });
}

/** A web page can point a name of its own at 127.0.0.1 and then read what is served there, unless this refuses it. */
function namesLoopback({ headers, socket }: IncomingMessage): boolean {
  const match = /^(?:127\.0\.0\.1|localhost)(?::(\d+))?$/i.exec(headers.host ?? "");
  return match !== null && Number(match[1] ?? 80) === socket.localPort;
}
