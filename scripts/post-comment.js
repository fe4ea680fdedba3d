// Posts the Action's result as one pull request comment, and updates that comment on later runs.
// The result is in the job summary as well, so a comment that can't be posted never fails the job.
import { readFileSync } from "node:fs";

const PAGE_SIZE = 100;
const MOST_PAGES = 30;
const TIMEOUT = 20_000;
const { GITHUB_API_URL, GITHUB_EVENT_PATH, GITHUB_REPOSITORY, INPUT_COMMENT_KEY = "", INPUT_TOKEN } = process.env;

async function call(method, path, body) {
  const response = await fetch(`${GITHUB_API_URL}${path}`, {
    method,
    headers: {
      accept: "application/vnd.github+json",
      authorization: `Bearer ${INPUT_TOKEN}`,
      "content-type": "application/json",
      "user-agent": "claim-audit",
    },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT),
  });
  if (response.ok) return response.json();
  const isDenied = [401, 403, 404].includes(response.status);
  const hint = isDenied
    ? ". The token needs `pull-requests: write`, which a pull request from a fork does not get"
    : "";
  throw new Error(`GitHub answered ${response.status}${hint}`);
}

/** Anyone can paste the mark into a comment, so the author has to match too. */
async function findOwnComment(comments, mark) {
  // A workflow's or an app's token belongs to no user, and is refused here.
  const self = await call("GET", "/user").catch(() => undefined);
  const isOwn = ({ user, body }) =>
    (self ? user?.login === self.login : user?.type === "Bot") && body?.startsWith(mark);
  for (let page = 1; page <= MOST_PAGES; page++) {
    const listed = await call("GET", `${comments}?per_page=${PAGE_SIZE}&page=${page}`);
    const own = listed.find(isOwn);
    if (own || listed.length < PAGE_SIZE) return own;
  }
  return undefined;
}

async function post(file) {
  const number = JSON.parse(readFileSync(GITHUB_EVENT_PATH, "utf8")).pull_request?.number;
  if (!Number.isInteger(number)) throw new Error("this run is not for a pull request");
  if (!INPUT_TOKEN) throw new Error("there is no token");
  if (!GITHUB_API_URL || !GITHUB_REPOSITORY) throw new Error("GITHUB_API_URL or GITHUB_REPOSITORY is not set");
  const key = INPUT_COMMENT_KEY && ` ${encodeURIComponent(INPUT_COMMENT_KEY).replaceAll("-", "%2D")}`;
  const mark = `<!-- claim-audit comment${key} -->`;
  const body = readFileSync(file, "utf8").replace(/^.*/, () => mark);
  const issues = `/repos/${GITHUB_REPOSITORY}/issues`;
  const own = await findOwnComment(`${issues}/${number}/comments`, mark);
  if (!own) await call("POST", `${issues}/${number}/comments`, { body });
  else if (own.body.trim() !== body.trim()) await call("PATCH", `${issues}/comments/${own.id}`, { body });
}

await post(process.argv[2]).catch((error) => {
  const cause = error.message.replace(/\s+/g, " ").replaceAll(INPUT_TOKEN || "\0", "***");
  console.log(`::notice title=claim-audit::The comment was not posted: ${cause}. The result is in the job summary.`);
});
