// The timeline's rows: a tree of actors, rounds and workflows, folded when it is long.
// Chains of agents can be thousands deep, so nothing here recurses.

export const CROWDED_ROWS = 60;
const BUNDLES = 20;

/**
 * @typedef {object} Member what the tree needs to know of an actor
 * @property {number} index
 * @property {number} parent an index, or -1
 * @property {number} round
 * @property {string} workflow
 */

/**
 * @typedef {object} RowNode
 * @property {string} key the same in every order
 * @property {"actor" | "round" | "workflow" | "bundle"} kind
 * @property {number} actor its index; for a group, its first member's
 * @property {RowNode[]} children
 */

/** @typedef {{ node: RowNode, depth: number, folded: boolean }} Row */

/** Splits a long list into groups of neighbours. @param {RowNode[]} nodes @returns {RowNode[]} */
function bundled(nodes) {
  if (nodes.length <= CROWDED_ROWS) return nodes;
  const size = Math.ceil(nodes.length / BUNDLES);
  return Array.from({ length: Math.ceil(nodes.length / size) }, (_, index) => {
    const children = nodes.slice(index * size, (index + 1) * size);
    return { key: `bundle-${children[0].key}`, kind: "bundle", actor: children[0].actor, children };
  });
}

/**
 * @param {Member[]} members in the order wanted among siblings; one whose parent is absent becomes a root
 * @param {boolean} grouped whether rounds and workflows get a row of their own
 */
export function buildTree(members, grouped) {
  /** @type {Map<number, RowNode>} */
  const nodes = new Map(
    members.map(({ index }) => [index, { key: `${index}`, kind: "actor", actor: index, children: [] }]),
  );
  /** @type {Map<string, RowNode>} */
  const groups = new Map();
  /** @type {RowNode[]} */
  const roots = [];
  for (const { index, parent, round, workflow } of members) {
    let siblings = nodes.get(parent)?.children ?? roots;
    if (grouped && (workflow || round >= 0)) {
      const kind = workflow ? "workflow" : "round";
      const key = `${kind}-${parent}-${workflow || round}`;
      const group = groups.get(key) ?? { key, kind, actor: index, children: [] };
      if (!groups.has(key)) siblings.push(group);
      groups.set(key, group);
      siblings = group.children;
    }
    siblings.push(/** @type {RowNode} */ (nodes.get(index)));
  }
  for (const node of [...nodes.values(), ...groups.values()]) node.children = bundled(node.children);
  return bundled(roots);
}

/**
 * The rows to draw, from top to bottom.
 * @param {RowNode[]} roots
 * @param {(node: RowNode, depth: number) => boolean} isFolded
 */
export function flatten(roots, isFolded) {
  /** @type {Row[]} */
  const rows = [];
  const pending = roots.map((node) => ({ node, depth: 0 })).reverse();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node, depth } = next;
    const folded = node.children.length > 0 && isFolded(node, depth);
    rows.push({ node, depth, folded });
    if (!folded) for (const child of node.children.toReversed()) pending.push({ node: child, depth: depth + 1 });
  }
  return rows;
}

/** The indexes of the actors below a node. @param {RowNode} node */
export function actorsBelow(node) {
  return flatten(node.children, () => false).flatMap((row) => (row.node.kind === "actor" ? [row.node.actor] : []));
}

/**
 * The keys of the nodes that must be open for these actors to show.
 * @param {RowNode[]} roots
 * @param {number[]} actors
 */
export function keysAbove(roots, actors) {
  const wanted = new Set(actors.map(String));
  /** @type {Set<string>} */
  const keys = new Set();
  for (const { node } of flatten(roots, () => false).reverse()) {
    if (node.children.some(({ key }) => wanted.has(key) || keys.has(key))) keys.add(node.key);
  }
  return keys;
}

/**
 * The rows to draw for a screen, as the first index and one past the last, with some to spare for scrolling.
 * @param {number} count @param {number} rowPx
 * @param {number} topPx of the first row, from the top of the screen
 * @param {number} screenPx
 */
export function visibleRows(count, rowPx, topPx, screenPx) {
  if (count <= CROWDED_ROWS) return [0, count];
  const spare = 10;
  const within = (/** @type {number} */ index) => Math.max(0, Math.min(count, index));
  return [within(Math.floor(-topPx / rowPx) - spare), within(Math.ceil((screenPx - topPx) / rowPx) + spare)];
}
