// The browser's half of storage.py. A key there is an area and a name, such as "sessionStorage/exam".
const PREFIX = "workedml.";
const PATIENCE = 4000; // milliseconds before a report is repeated; it doubles each time

let state = {};

function stored() {
  const texts = {};
  for (const area of ["sessionStorage", "localStorage"]) {
    try {
      for (const name of Object.keys(window[area]).filter((name) => name.startsWith(PREFIX))) {
        texts[`${area}/${name.slice(PREFIX.length)}`] = window[area].getItem(name);
      }
    } catch {
      // A browser that forbids storage holds nothing.
    }
  }
  return texts;
}

// The old value goes first: if the new one is refused, the old must not come back in its place.
function store(key, text) {
  const [area, name] = key.split("/");
  try {
    window[area].removeItem(PREFIX + name);
    if (text !== null) window[area].setItem(PREFIX + name, text);
    return true;
  } catch {
    return false;
  }
}

// Streamlit drops a trigger if the page is left at that moment, so it is repeated until the server has it.
function report(patience) {
  state.send("found", state.found);
  state.timer = setTimeout(report, patience, 2 * patience);
}

function read({ read, waiting }, send) {
  state.send = send;
  if (read) clearTimeout(state.timer);
  else if (!state.timer && (waiting || Object.keys(state.found).length)) report(PATIENCE);
}

function write({ read, revisions, texts }, send) {
  if (!read && Object.keys(state.found).length) return; // nothing is overwritten before the server has seen it
  for (const [key, revision] of Object.entries(revisions)) {
    if (state.revisions[key] === revision) continue;
    if (!(key in texts)) {
      send("missed", true);
      continue;
    }
    state.revisions[key] = revision;
    if (!store(key, texts[key]) && !state.refused) {
      state.refused = true;
      send("refused", true);
    }
  }
}

// After a long absence the server has a new session, which ignores every control in a fragment until the whole page
// has run. Streamlit does not always start that run, so any trigger must.
new MutationObserver(() => {
  if (app.dataset.testConnectionState === "CONNECTED") state.send?.("reconnected", true);
}).observe(app, { attributeFilter: ["data-test-connection-state"] });

export default function ({ data, setTriggerValue }) {
  if (state.session !== data.session) {
    clearTimeout(state.timer);
    state = { session: data.session, found: stored(), revisions: {} };
  }
  (data.revisions ? write : read)(data, (event, value) => whenDrawn(setTriggerValue, event, value));
}
