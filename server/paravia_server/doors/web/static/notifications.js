// With permission, a hidden tab tells the player of their turn.

import { html } from "./dom.js";

const WORKER = new URL("worker.js", import.meta.url);
const possible = "Notification" in window && "serviceWorker" in navigator;
const allow = html("button", { type: "button" }, "Notify me");
const state = html("small", {});
/** @type {Promise<ServiceWorkerRegistration> | undefined} */
let registration;

export const deviceElement = html(
  "div",
  { class: "row" },
  html("div", {}, html("b", {}, "This browser"), state),
  html("div", { class: "buttons" }, allow),
);

function prepare() {
  const permission = possible ? Notification.permission : "impossible";
  allow.hidden = permission !== "default";
  state.textContent = {
    default: "It can tell you of your turn while this tab is hidden.",
    granted: "It tells you of your turn while this tab is hidden.",
    denied: "Its settings forbid notifications from this site.",
    impossible: "Notifications need HTTPS, and on an iPhone the page on the home screen.",
  }[permission];
  // A phone shows a notification only through a service worker.
  if (permission === "granted") registration ??= navigator.serviceWorker.register(workerAddress());
}

// The content security policy lets a script be loaded only from an address that a policy made.
function workerAddress() {
  const policy = window.trustedTypes?.createPolicy("worker", {
    createScriptURL: () => WORKER.href,
  });
  return policy?.createScriptURL("") ?? WORKER;
}

/** @type {(title: string, body: string) => Promise<void>} */
export async function notifyIfHidden(title, body) {
  if (!document.hidden) return;
  const icon = new URL("tower.png", import.meta.url).href;
  await (await registration)?.showNotification(title, { body, icon, tag: "turn" });
}

allow.addEventListener("click", () => Notification.requestPermission().then(prepare));
document.addEventListener("visibilitychange", async () => {
  if (document.hidden) return;
  for (const shown of (await (await registration)?.getNotifications()) ?? []) shown.close();
});
prepare();
