// The picker's server, as the shell's source. targets/cli/picker/protocol.py is the other side.

/** @import { Request, Session, Source, Task } from "../shell/types.js" */
import { requestFor } from "../shell/requests.js";

const token = new URLSearchParams(location.search).get("token") ?? "";

/** @param {Request | null} request @param {Record<string, string>} [more] */
function queryOf(request, more = {}) {
  const pairs = request ? [["kind", request.kind], ...request.ids.map((id) => ["id", id]), ...Object.entries(request.scope)] : [];
  return new URLSearchParams([["token", token], ...pairs, ...Object.entries(more)].filter(([, value]) => value));
}

/** What the page's own address asks for. The server checks it. */
export function requestInAddress() {
  const query = new URLSearchParams(location.search);
  const [kind, since, until, project] = ["kind", "since", "until", "project"].map((name) => query.get(name) ?? "");
  return kind ? requestFor(/** @type {Request["kind"]} */ (kind), query.getAll("id"), { since, until, project }) : null;
}

/** @param {string} url @param {AbortSignal} signal */
async function* linesOf(url, signal) {
  const gone = () => Promise.reject({ code: "server_gone", subject: "" });
  const response = await fetch(url, { signal }).catch(gone);
  if (response.status === 403) throw { code: "stale_link", subject: "" };
  if (!response.headers.get("Content-Type")?.includes("json") || !response.body) throw { code: "bad_link", subject: "" };
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let line = "";
  for (let chunk = await reader.read().catch(gone); !chunk.done; chunk = await reader.read().catch(gone)) {
    const [more, ...starts] = chunk.value.split("\n");
    line += more;
    for (const start of starts) {
      yield line;
      line = start;
    }
  }
}

/** @param {string} url @param {Task} task @param {(sessions: Session[]) => void} [onRecent] */
async function ask(url, task, onRecent) {
  let answer;
  for await (const line of linesOf(url, task.signal)) {
    const { progress, problems, recent, error, done } = JSON.parse(line);
    if (error) throw error;
    if (progress) task.progress(progress);
    if (recent) onRecent?.(recent);
    for (const problem of problems ?? []) task.problem(problem);
    answer ??= done;
  }
  if (!answer) throw { code: "server_gone", subject: "" };
  return answer;
}

/** @param {Task} task @param {(sessions: Session[]) => void} onRecent told of the latest first, if there are many @returns {Promise<Session[]>} */
export function fetchSessions(task, onRecent) {
  return ask(`/sessions?${queryOf(null)}`, task, onRecent);
}

/** @type {Required<Source>} */
export const server = {
  address: (request) => `/?${queryOf(request)}`,
  open: (request, task) => ask(`/result?${queryOf(request)}`, task),
  save: (request, format, redact, task) => ask(`/result?${queryOf(request, { format, redact: redact ? "1" : "" })}`, task),
};
