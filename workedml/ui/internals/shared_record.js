// The browser's half of shared_record.py. A write goes through only if the server knows the text that it replaces.
const PATIENCE = 3000; // milliseconds before a report is repeated; it doubles each time

let state = {};

function stored() {
  try {
    return localStorage.getItem(state.name);
  } catch {
    return null; // a browser that forbids storage holds nothing
  }
}

function store(text) {
  try {
    if (text === null) localStorage.removeItem(state.name);
    else localStorage.setItem(state.name, text);
    return true;
  } catch {
    return false;
  }
}

// Streamlit drops a trigger if the page is left at that moment, so it is repeated until the server has it.
function report(patience) {
  const { edition, text, written, refused } = state;
  clearTimeout(state.timer);
  state.send("report", { edition, text, written, refused });
  state.timer = setTimeout(report, patience, 2 * patience);
}

function note(news) {
  Object.assign(state, news, { edition: state.edition + 1 });
  report(PATIENCE);
}

function look() {
  const text = stored();
  if (text !== state.text) note({ text });
}

function write({ session, edition, revision, text }) {
  if (session !== state.session) return;
  look();
  if (edition !== state.edition || revision <= state.tried) return;
  const refused = !store(text);
  state.tried = revision;
  if (!refused) Object.assign(state, { text, written: revision });
  if (refused !== state.refused) note({ refused });
}

function listen({ session, name, edition }, send) {
  clearTimeout(state.timer);
  if (session !== state.session) state = { session, name, edition: 0, tried: 0, written: 0, refused: false };
  state.send = send;
  if (edition !== state.edition) report(PATIENCE);
  look();
  window.addEventListener("storage", look); // another tab has written
  return () => {
    window.removeEventListener("storage", look);
    clearTimeout(state.timer);
  };
}

export default function ({ data, setTriggerValue }) {
  return data.name ? listen(data, setTriggerValue) : write(data);
}
