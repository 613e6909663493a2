// The address says where the player is. The server gives it, and can be led back by it.

export const ROOT = new URL("..", import.meta.url);
const PAUSE_MS = 500; // Safari refuses a page that changes its address very often.

let pending = false;
let shown = location.pathname + location.search;

// These links are relative, and a browser follows them again whenever the address changes.
for (const link of document.querySelectorAll("link")) {
  if (link.rel !== "stylesheet") link.setAttribute("href", link.href);
}

/**
 * Return the present address as the fields that the server reads.
 * @returns {Record<string, string>}
 */
export function addressFields() {
  const [first, link = ""] = location.pathname.slice(ROOT.pathname.length).split("/");
  const query = new URLSearchParams(location.search);
  const known = ["at", "step", "speed", "pin"].filter((key) => query.has(key));
  const fields = Object.fromEntries(known.map((key) => [key, query.get(key) ?? ""]));
  if (first === "tv") return { tv: "" };
  if (first === "daily") return { daily: link };
  return first === "hall" ? { at: "hall", ...fields } : { link, ...fields };
}

/**
 * Show the server's address. Back leads to the room before, unless this one `replaces` it.
 * Return whether it is another room's.
 * @type {(address: string, replaces: boolean) => boolean}
 */
export function showAddress(address, replaces) {
  const url = new URL(address, ROOT);
  const moved = roomOf(url) !== roomOf(new URL(shown, ROOT));
  const stepped = isSameReplay(url);
  if (url.pathname + url.search === shown) return false;
  shown = url.pathname + url.search;
  if (stepped) {
    if (!pending) setTimeout(rewrite, PAUSE_MS);
    pending = true;
  } else if (replaces || history.state?.sheet || !(moved || isReplay(url))) {
    history.replaceState(null, "", shown + (replaces || !moved ? location.hash : ""));
  } else {
    history.pushState(null, "", shown);
  }
  return moved;
}

/** @param {URL} url */
const roomOf = (url) => url.pathname.replace(/-[^/]*$/, ""); // a table's key may change

/** @param {URL} url */
const isReplay = (url) => url.searchParams.has("step");

/** @param {URL} url */
function isSameReplay(url) {
  const present = new URL(shown, ROOT);
  return url.pathname === present.pathname && isReplay(url) && isReplay(present);
}

function rewrite() {
  pending = false;
  history.replaceState(history.state, "", shown + location.hash);
}

// Return whether Back or Forward has led to another room, and not only to another tab.
export function hasMoved() {
  const before = shown;
  if (isSameReplay(new URL(location.href))) rewrite(); // it has played on meanwhile
  shown = location.pathname + location.search;
  return shown !== before;
}
