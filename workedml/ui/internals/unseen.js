// Put before each unseen script. A trigger that the user did not cause must wait until the page is drawn: the server
// sends a control's value only once, and a control that is still loading would miss it and report its default.
const app = document.querySelector(".stApp");
const LOOK = 80; // milliseconds between looks; two in a row must find the page drawn
const due = new Map();

function whenDrawn(send, event, value) {
  const look = (wasDrawn) => {
    const drawn = app.dataset.testScriptState === "notRunning" && !app.querySelector("[data-testid=stSkeleton]");
    if (!(drawn && wasDrawn)) return setTimeout(look, LOOK, drawn);
    due.get(event)();
    due.delete(event);
  };
  if (!due.has(event)) setTimeout(look);
  due.set(event, () => send(event, value));
}
