// A button whose key starts with "once_" takes a double click as one click.
if (!window.singleClicks) {
  window.singleClicks = (event) => {
    if (event.detail > 1 && event.target.closest?.('[class*="st-key-once_"]')) event.stopPropagation();
  };
  for (const type of ["mousedown", "click"]) window.addEventListener(type, window.singleClicks, { capture: true });
}
