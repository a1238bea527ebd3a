// Streamlit adds a history entry for every new address. Two kinds of change are not steps to go Back through:
// a page that fills in its bare address, and an edit of the table on show, for which there is Undo.
if (!window.historyIsQuiet) {
  window.historyIsQuiet = true;
  const push = history.pushState.bind(history);
  history.pushState = (state, title, address) => {
    const next = new URL(address, location.href);
    const now = new URLSearchParams(location.search);
    const differs = (name) => next.searchParams.get(name) !== now.get(name);
    const edited = next.searchParams.has("table") && differs("table") && !differs("example");
    if (next.pathname === location.pathname && (edited || !location.search)) history.replaceState(state, title, address);
    else push(state, title, address);
  };
}
