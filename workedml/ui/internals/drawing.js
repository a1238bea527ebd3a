// Add, move and remove points on the page's charts. The server owns the points; this only reports gestures.
const REACH = 11; // pixels within which a press takes hold of a point
const PATIENCE = 3000; // milliseconds to wait for the server before sending more

const pen = (window.drawingPen ??= { queue: [], sent: 0, waiting: null, drag: null });

function canvasAt(event) {
  const chart = event.target.closest?.(".stVegaLiteChart");
  const labelled = chart && [chart, ...chart.querySelectorAll("[aria-label]")].map((n) => n.getAttribute("aria-label"));
  const plane = labelled && pen.data.planes.findIndex((plane) => labelled.includes(plane.alt));
  const frame = chart?.querySelector("svg .role-frame.root > g > path.background");
  if (!frame || plane < 0 || !event.target.closest("svg.marks")) return null;
  const box = frame.getBoundingClientRect();
  const near = (at, low, high) => low - 3 <= at && at <= high + 3;
  const inside = near(event.clientX, box.left, box.right) && near(event.clientY, box.top, box.bottom);
  return inside ? { ...pen.data.planes[plane], box } : null;
}

// The box of the press serves the whole drag, so a chart that shifts or vanishes cannot fling the point.
function place({ box, x, y }, event) {
  return {
    x: x[0] + ((event.clientX - box.left) / box.width) * (x[1] - x[0]),
    y: y[0] + ((box.bottom - event.clientY) / box.height) * (y[1] - y[0]),
  };
}

function nearestRow(canvas, event) {
  const { box, x, y } = canvas;
  const at = place(canvas, event);
  let best = { row: null, distance: REACH };
  for (const [row, px, py] of canvas.points) {
    const distance = Math.hypot(((px - at.x) / (x[1] - x[0])) * box.width, ((py - at.y) / (y[1] - y[0])) * box.height);
    if (distance <= best.distance) best = { row, distance };
  }
  return best.row;
}

// One batch is under way at a time, so a slow fit skips positions and does not fall behind.
function flush() {
  if (pen.waiting || !pen.queue.length) return;
  pen.sent = Date.now();
  pen.waiting = setTimeout(resume, PATIENCE);
  pen.send("strokes", { id: pen.sent, strokes: pen.queue.splice(0) });
}

function resume() {
  clearTimeout(pen.waiting);
  pen.waiting = null;
  flush();
}

function report(stroke) {
  const last = pen.queue.at(-1);
  if (stroke.kind === "move" && last?.kind === "move" && last.row === stroke.row) Object.assign(last, stroke, { first: last.first });
  else pen.queue.push(stroke);
  flush();
}

// Rows after a removed one are renumbered by the server; until it answers, do the same here.
function forget(row) {
  for (const plane of pen.data.planes) {
    plane.points = plane.points.filter(([r]) => r !== row).map(([r, x, y]) => [r - (r > row), x, y]);
  }
}

const handlers = {
  pointerdown(event) {
    const canvas = canvasAt(event);
    if (!canvas) return;
    event.preventDefault();
    const row = nearestRow(canvas, event);
    if (pen.data.erase || event.button === 2 || event.shiftKey) {
      if (row === null) return;
      forget(row);
      report({ kind: "remove", row });
    } else if (row === null) report({ kind: "add", ...place(canvas, event) });
    else pen.drag = { canvas, row, first: true, from: [event.clientX, event.clientY] };
  },
  pointermove(event) {
    const { drag } = pen;
    if (drag) {
      if (drag.first && Math.hypot(event.clientX - drag.from[0], event.clientY - drag.from[1]) < 3) return;
      report({ kind: "move", row: drag.row, first: drag.first, ...place(drag.canvas, event) });
      drag.first = false;
      return;
    }
    const canvas = canvasAt(event);
    const held = canvas && nearestRow(canvas, event) !== null;
    pen.cursor(!canvas ? "auto" : held ? (pen.data.erase ? "pointer" : "grab") : "crosshair");
  },
  pointerup: () => (pen.drag = null),
  pointercancel: () => (pen.drag = null),
  contextmenu: (event) => canvasAt(event) && event.preventDefault(),
};

export default function ({ data, setTriggerValue }) {
  Object.assign(pen, { data, send: setTriggerValue });
  if (!pen.style) {
    pen.style = document.head.appendChild(document.createElement("style"));
    pen.cursor = (shape) => {
      const rule = `.stVegaLiteChart svg.marks { touch-action: none; user-select: none; cursor: ${shape} !important; }
        #vg-tooltip-element { display: none !important; }`;
      if (pen.style.textContent !== rule) pen.style.textContent = rule;
    };
    pen.cursor("auto");
    pen.listening = new AbortController();
    for (const [type, handle] of Object.entries(handlers)) {
      document.addEventListener(type, handle, { capture: true, signal: pen.listening.signal });
    }
  }
  if (data.done === pen.sent) {
    pen.queue.filter((stroke) => stroke.kind === "remove").forEach((stroke) => forget(stroke.row));
    resume();
  }
  return () => {
    pen.listening.abort();
    pen.style?.remove();
    clearTimeout(pen.waiting);
    Object.assign(pen, { style: null, queue: [], waiting: null, drag: null });
  };
}
