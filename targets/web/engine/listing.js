// From dropped paths to a list of sessions, opening as little as possible.

/** @import { Found, Inputs, Reporter, Source } from "./protocol.js" */
import { core, problemOf, versionOf } from "./core.js";
import { glimpseAll, readEach, readSaved } from "./files.js";
import { scanAll } from "./scanning.js";

const PAGE_IN_FOLDER = /^[^/]+\/[^/]+\.html?$/i;

/** Glimpses by version, so that a further drop reads only what is new. @type {Map<string, any>} */
const glimpsed = new Map();

/**
 * A `.claude` folder holds settings and credentials as JSON, so a file in a folder must look like ours to be opened.
 * Any file is tried if it was given by itself, with nothing better beside it: it may have been renamed.
 * @param {string[]} paths
 */
export function choose(paths) {
  const isByItself = (/** @type {string} */ path) => !path.includes("/");
  /** @type {string[]} */
  const transcripts = [...core.pick_transcripts(paths)];
  const saved = paths.filter((path) => core.is_saved_name(path) && !core.has_trace_name(path)).filter(
    (path) => isByItself(path) || core.has_result_name(path) || (transcripts.length === 0 && PAGE_IN_FOLDER.test(path)),
  );
  return { transcripts: transcripts.length + saved.length > 0 ? transcripts : paths.filter(isByItself), saved };
}

/** Newest first. @param {Inputs} inputs @param {unknown} schema @param {Reporter} reporter @returns {Promise<Found[]>} */
export async function list({ transcripts, saved }, schema, reporter) {
  const reports = await readEach(saved, reporter, async (source) => {
    try {
      return savedRow(source, await readSaved(source, schema));
    } catch (error) {
      if (await isRenamedTranscript(source, reporter)) return source;
      throw error;
    }
  });
  const renamed = [...reports.values()].filter((each) => "file" in each);
  const sessions = await listTranscripts([...transcripts, ...renamed], reporter);
  return [...sessions, ...[...reports.values()].filter((each) => "id" in each)].sort((a, b) => b.end_ms - a.end_ms);
}

/** @param {Source} source @param {Reporter} reporter */
async function isRenamedTranscript(source, reporter) {
  const quiet = { ...reporter, problem() {} };
  return /\.json$/i.test(source.path) && (await glimpseAll([source], quiet)).get(source.path)?.recognised;
}

/** @param {Source[]} sources @param {Reporter} reporter @returns {Promise<Found[]>} */
async function listTranscripts(sources, reporter) {
  /** @param {string[]} paths */
  const named = (paths, wanted = new Set(paths)) => sources.filter(({ path }) => wanted.has(path));
  const paths = sources.map(({ path }) => path);
  const unplaced = named([...core.paths_to_glimpse(paths), ...paths.filter((path) => core.role_of(path) === "")]);
  const digests = await glimpseAll(unplaced.filter((source) => !glimpsed.has(versionOf(source))), reporter);
  for (const source of unplaced) {
    const digest = digests.get(source.path) ?? glimpsed.get(versionOf(source));
    if (!digest) continue;
    glimpsed.set(versionOf(source), digest);
    digests.set(source.path, digest);
    explainIfNoTranscript(digest, reporter);
  }
  const files = () => sources.map(({ path, file }) => ({ path, size_bytes: file.size, digest: digests.get(path) ?? null }));
  for (const [path, digest] of await scanAll(named(core.paths_to_read(files())), reporter)) digests.set(path, digest);

  /** @type {(Found & { is_empty: boolean })[]} */
  const sessions = [...core.list_sessions(files())];
  const isMain = (/** @type {string} */ path) => ["top", ""].includes(core.role_of(path));
  return sessions
    .filter((session) => !session.is_empty)
    .map((session) => ({ ...session, paths: [...session.paths], has_main: session.paths.some(isMain), holds: [] }));
}

/** An empty file is worth a word only when it was given by itself. @param {any} digest @param {Reporter} reporter */
function explainIfNoTranscript(digest, reporter) {
  try {
    if (core.foreign_paths([digest]).length > 0 || !digest.path.includes("/")) core.require_transcript(digest);
  } catch (error) {
    reporter.problem(problemOf(error));
  }
}

/** @param {Source} source @param {any} result @returns {Found} */
function savedRow({ path, file }, result) {
  const run = result.kind === "comparison" ? result.after : result;
  /** @type {{ id: string, title: string, project: string, end_ms: number }[]} */
  const sessions = run.sessions;
  const only = result.kind === "report" && sessions.length === 1 ? sessions[0] : null;
  return {
    id: `saved:${path}`,
    title: only?.title || file.name,
    project: only?.project ?? "",
    project_path: "",
    end_ms: sessions.reduce((latest, { end_ms }) => Math.max(latest, end_ms), 0),
    agents: run.totals.agents,
    size_bytes: file.size,
    saved: result.kind,
    paths: [path],
    has_main: true,
    holds: result.kind === "report" ? sessions.map(({ id }) => id) : [],
  };
}
