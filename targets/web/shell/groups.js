// The session list's rows, filtered and grouped.

/** @import { Session } from "./types.js" */
import { matcher } from "../view/common/search.js";

/** @typedef {{ key: string, sessions: Session[] }} Group */

/** @param {Session[]} sessions @param {string} query */
export function matching(sessions, query) {
  const matches = matcher(query);
  return sessions.filter(({ title, project, project_path, id }) => matches(`${title} ${project} ${project_path} ${id}`));
}

/** Two projects may share a name, so the path decides. Groups keep the order of their first sessions. @param {Session[]} sessions */
export function byProject(sessions) {
  /** @type {Map<string, Group>} */
  const groups = new Map();
  for (const session of sessions) {
    const key = session.project_path || session.project;
    const group = groups.get(key) ?? { key, sessions: [] };
    groups.set(key, group);
    group.sessions.push(session);
  }
  return [...groups.values()];
}
