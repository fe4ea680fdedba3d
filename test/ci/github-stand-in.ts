import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

interface Comment {
  id: number;
  body: string;
  user: { login: string; type: string };
}

export interface StandIn {
  url: string;
  comments: Comment[];
  /** The methods of the requests that changed something. */
  writes: string[];
}

const ISSUES = "/repos/shop/app/issues";

/** The comment endpoints of GitHub's API for pull request 7, on loopback. With a `login`, the token is a person's. */
export async function standInForGitHub(
  existing: string[],
  token: { login?: string; readOnly?: boolean } = {},
): Promise<StandIn> {
  const comments = existing.map((body, id): Comment => ({ id, body, user: { login: "contributor", type: "User" } }));
  const user = token.login ? { login: token.login, type: "User" } : { login: "github-actions[bot]", type: "Bot" };
  const writes: string[] = [];

  function read({ pathname, searchParams }: URL): [number, unknown] {
    if (pathname === "/user") return token.login ? [200, user] : [403, {}];
    const [size, page] = [Number(searchParams.get("per_page") ?? 30), Number(searchParams.get("page") ?? 1)];
    return pathname === `${ISSUES}/7/comments` ? [200, comments.slice((page - 1) * size, page * size)] : [404, {}];
  }

  function write(method: string, path: string, body: string): [number, unknown] {
    if (token.readOnly) return [403, {}];
    const edited = comments.find(({ id }) => method === "PATCH" && path === `${ISSUES}/comments/${id}`);
    if (edited) edited.body = body;
    else if (method === "POST" && path === `${ISSUES}/7/comments`) comments.push({ id: comments.length, body, user });
    else return [404, {}];
    writes.push(method);
    return [edited ? 200 : 201, {}];
  }

  const server = createServer(async (request, response) => {
    const { method = "", headers } = request;
    const url = new URL(request.url ?? "", "http://127.0.0.1");
    const sent = method === "GET" ? undefined : ((await json(request)) as { body: string });
    const handle = (): [number, unknown] => (sent ? write(method, url.pathname, sent.body) : read(url));
    const [status, answer] = headers.authorization === "Bearer test-token" ? handle() : [401, {}];
    response.writeHead(status).end(JSON.stringify(answer));
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, comments, writes };
}
