// Save a parcel from courier.py as a download.
const NEWLINE = 10;
const LIFETIME = 60000; // milliseconds for the browser to copy the file out

const saved = new Set();

export default function ({ data, setTriggerValue }) {
  const end = data.indexOf(NEWLINE);
  const label = new TextDecoder().decode(data.subarray(0, end));
  const { id, name } = JSON.parse(label);
  if (!saved.has(id)) {
    saved.add(id);
    const href = URL.createObjectURL(new Blob([data.subarray(end + 1)], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), LIFETIME);
  }
  whenDrawn(setTriggerValue, "arrived", label);
}
