// The timeline's keys, which act only while it has focus.

/** @param {import("./chart.js").Chart} chart @param {import("./commands.js").Commands} commands */
export function listenToKeys(chart, commands) {
  chart.element.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const how = event.repeat ? "gesture" : "push";
    const [zoomIn, zoomOut] = [1, -1].map((steps) => () => commands.zoom(steps, how));
    const [later, earlier] = [1, -1].map((steps) => () => commands.pan(steps, how));
    // WASD is a shape under the hand, so it goes by place on the keyboard. The rest go by what the key says.
    /** @type {Record<string, (() => void) | undefined>} */
    const byPlace = { KeyW: zoomIn, KeyS: zoomOut, KeyA: earlier, KeyD: later };
    /** @type {Record<string, (() => void) | undefined>} */
    const byName = {
      "+": zoomIn,
      "=": zoomIn,
      "-": zoomOut,
      arrowleft: earlier,
      arrowright: later,
      arrowup: () => commands.moveCursor(-1),
      arrowdown: () => commands.moveCursor(1),
      home: () => commands.moveCursor(-Infinity),
      end: () => commands.moveCursor(Infinity),
      enter: commands.enter,
      " ": () => commands.fold(chart.cursor()),
      f: commands.fitSelection,
      0: commands.fitAll,
      r: commands.selectWindow,
      ",": () => commands.stepFinding(-1),
      ".": () => commands.stepFinding(1),
    };
    const command = byPlace[event.code] ?? byName[event.key.toLowerCase()];
    if (!command) return;
    event.preventDefault();
    command();
  });
}
