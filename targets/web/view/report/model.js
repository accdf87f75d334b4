// The report, with its parallel lists joined and its rows of integers given names.

/** @import { Counters, Report } from "../types.js" */
import { t } from "../common/i18n.js";
import { gapsToCollapse } from "../layout/scale.js";
import { intersect, union } from "../layout/spans.js";

export const MEASURES = /** @type {const} */ (["processed", "new_input", "cache_read", "generated"]);
export const TIME_PARTS = /** @type {const} */ (["model", "tools", "agents", "person", "other"]);

const HUES = 6;
/** These keep their colour from one report to the next. */
const BUILT_IN_TYPES = ["general-purpose", "Explore", "Plan"];

/** @typedef {ReturnType<typeof createModel>} Model */
/** @typedef {Model["actors"][number]} Actor */
/** @typedef {ReturnType<typeof joinCalls>[number]} Call */
/** @typedef {ReturnType<typeof joinTools>[number]} ToolUse */
/** @typedef {Model["findings"][number]} Finding */

/** @param {Counters} counters */
export function measures({ input, cache_write, cache_read, output }) {
  const new_input = input + cache_write;
  return { processed: new_input + cache_read + output, new_input, cache_read, generated: output };
}

/** @param {Report} report */
function joinCalls({ calls, detail }) {
  return calls.map(({ end_ms, model, tokens, cost_micro_usd }, index) => {
    const [actor, prompt, contextTokens, flags, , , input, cache_write, cache_read, output] = detail.calls[index];
    return {
      end_ms,
      model,
      actor,
      prompt,
      contextTokens,
      cost: cost_micro_usd,
      tokens: measures(tokens),
      costs: measures({ input, cache_write, cache_read, output }),
      unfinished: Boolean(flags & 1),
      unpriced: Boolean(flags & 2),
    };
  });
}

/** @param {Report} report */
function joinTools({ detail }) {
  return detail.tools.map(([actor, start_ms, end_ms, name, label, resultChars, flags, file, line, cost]) => ({
    actor,
    start_ms,
    end_ms,
    name: detail.tool_names[name],
    label: detail.tool_labels[label] ?? "",
    resultChars,
    failed: Boolean(flags & 1),
    unanswered: Boolean(flags & 2),
    waits: Boolean(flags & 4),
    file,
    line,
    cost,
  }));
}

/** A class name for each of the costliest agent types. @param {Report["actors"]} actors */
export function hues(actors) {
  /** @type {Map<string, number>} */
  const costs = new Map();
  for (const { kind, agent_type, cost_micro_usd } of actors) {
    if (kind === "agent" && agent_type) costs.set(agent_type, (costs.get(agent_type) ?? 0) + cost_micro_usd);
  }
  const types = [...costs]
    .sort((a, b) => b[1] - a[1])
    .slice(0, HUES)
    .map(([type]) => type);
  const custom = types.filter((type) => !BUILT_IN_TYPES.includes(type)).sort();
  const slots = Array.from({ length: HUES }, (_, slot) =>
    types.includes(BUILT_IN_TYPES[slot]) ? BUILT_IN_TYPES[slot] : custom.shift(),
  );
  return new Map(slots.flatMap((type, slot) => (type ? [[type, `hue-${slot}`]] : [])));
}

/** @param {Report} report @param {Report["actors"][number]} actor */
function naming({ sessions }, { kind, agent_type, description, session_id }) {
  if (kind === "housekeeping") return { name: t(`housekeeping.${agent_type}`), type: t("actor.housekeeping") };
  if (kind === "agent") {
    return { name: description || agent_type || t("actor.unnamed"), type: agent_type || t("actor.untyped") };
  }
  const title = sessions.length > 1 && (sessions.find(({ id }) => id === session_id)?.title || session_id);
  return { name: title || t("actor.main"), type: t("actor.main") };
}

/** @param {Report} report @param {Map<string, string>} typeHues */
export function createModel(report, typeHues = hues(report.actors)) {
  const { detail } = report;
  const indexOf = new Map(report.actors.map(({ id }, index) => [id, index]));
  const active = union(detail.blocks.map((block) => [block.start_ms, block.end_ms]));

  const actors = report.actors.map((row, index) => {
    const { runs, phases } = detail.actors[index];
    /** Spans for each of the first four `TIME_PARTS`. @type {number[][]} */
    const parts = [[], [], [], []];
    for (let at = 0; at < phases.length; at += 3) parts[phases[at + 2]].push(phases[at], phases[at + 1]);
    return {
      ...row,
      ...detail.actors[index],
      ...naming(report, row),
      index,
      parent: indexOf.get(row.parent_id ?? "") ?? -1,
      hue: row.kind === "main" ? "hue-main" : (typeHues.get(row.agent_type) ?? "hue-rest"),
      parts,
      /** The spans that make up `duration_ms`. */
      busy: row.kind === "main" ? intersect(runs, active) : runs,
      critical: /** @type {number[]} */ ([]),
      ownCalls: /** @type {Call[]} */ ([]),
      ownTools: /** @type {ToolUse[]} */ ([]),
    };
  });

  const calls = joinCalls(report);
  const tools = joinTools(report);
  for (const call of calls) actors[call.actor].ownCalls.push(call);
  for (const tool of tools) actors[tool.actor].ownTools.push(tool);
  for (const [actor, fromMs, toMs] of detail.critical_path) actors[actor].critical.push(fromMs, toMs);

  const findings = report.findings.map((row, index) => ({
    ...row,
    ...detail.findings[index],
    index,
    actors: row.actor_ids.map((id) => actors[indexOf.get(id) ?? 0]),
  }));
  // While one of several sessions waits for a person, another may be working.
  const waits = report.sessions.length === 1 ? (actors[0]?.parts[TIME_PARTS.indexOf("person")] ?? []) : [];
  const gaps = gapsToCollapse(detail.idle, waits, report.time.active_ms);
  // Warm-ups may be days away from the work, and have no place on its axis.
  const onClock = actors.filter(({ kind, agent_type }) => kind !== "housekeeping" || agent_type !== "warmup");
  const [hasAgents, hasCost] = [report.totals.agents > 0, report.totals.cost_micro_usd > 0];
  return { report, detail, actors, onClock, calls, tools, findings, gaps, typeHues, hasAgents, hasCost };
}
