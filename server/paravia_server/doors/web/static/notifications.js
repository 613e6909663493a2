// A browser notifies in one of two ways: by Web Push if it has subscribed, and otherwise by itself,
// of a turn that comes while its tab is hidden.

import { ROOT } from "./address.js";
import { html } from "./dom.js";

/**
 * This is how push stands at the server. There is no key if the host has not switched it on, or if
 * nobody is signed in. There is an endpoint if this sign-in has subscribed.
 * @typedef {{ key: string, endpoint: string, refusal: string }} Standing
 */

const WORKER = new URL("worker.js", import.meta.url);
const STATES = {
  impossible: "Notifications need HTTPS, and on an iPhone the page on the home screen.",
  denied: "Its settings forbid notifications from this site.",
  default: "It can tell you of your turn while this tab is hidden.",
  granted: "It tells you of your turn while this tab is hidden.",
  offered: "It can get your alerts, even while the page is closed.",
  subscribed: "It gets your alerts, even while the page is closed.",
};
const possible = "Notification" in window && "serviceWorker" in navigator;
const allow = html("button", { type: "button" }, "Notify me");
const stop = html("button", { type: "button" }, "Stop");
const state = html("small", { role: "status" });
/** @type {Promise<ServiceWorkerRegistration> | undefined} */
let registration;
/** @type {Standing} */
let push = { key: "", endpoint: "", refusal: "" };
// Between a change of password and the new sign-in, the server knows of no subscription.
let hasSubscribed = false;

export const deviceElement = html(
  "div",
  { class: "row" },
  html("div", {}, html("b", {}, "This browser"), state),
  html("div", { class: "buttons" }, allow, stop),
);

const isAllowed = () => possible && Notification.permission === "granted";

/** @returns {keyof STATES} */
function present() {
  if (!possible) return "impossible";
  if (Notification.permission === "denied" || !push.key) return Notification.permission;
  if (!("PushManager" in window)) return Notification.permission;
  return push.endpoint && isAllowed() ? "subscribed" : "offered";
}

function show() {
  const now = present();
  allow.hidden = now !== "default" && now !== "offered";
  stop.hidden = now !== "subscribed";
  state.textContent = push.refusal || STATES[now];
}

/** @param {PushSubscription | "ask" | "stop"} request */
async function tell(request) {
  // Under the page's own policy some browsers would hide the Origin.
  /** @type {RequestInit} */
  const options = { method: "POST", body: JSON.stringify(request), referrerPolicy: "origin" };
  push = await (await fetch(new URL("push", ROOT), options)).json();
  hasSubscribed = request !== "stop" && (hasSubscribed || Boolean(push.endpoint));
}

// If the server cannot be reached, what it said last still holds.
const refresh = () => tell("ask").then(show, show);

// A phone shows a notification only through a service worker, and only through an active one.
function worker() {
  registration ??= navigator.serviceWorker.register(workerAddress()).then(async (made) => {
    const starting = made.installing ?? made.waiting;
    while (starting && !made.active) {
      await new Promise((go) => starting.addEventListener("statechange", go, { once: true }));
    }
    return made;
  });
  return registration;
}

// The content security policy lets a script be loaded only from an address that a policy made.
function workerAddress() {
  const policy = window.trustedTypes?.createPolicy("worker", {
    createScriptURL: () => WORKER.href,
  });
  return policy?.createScriptURL("") ?? WORKER;
}

const subscription = async () => (await worker()).pushManager.getSubscription();

async function subscribe() {
  try {
    // An earlier one may be dead, or another account's, or made for another key.
    await (await subscription())?.unsubscribe();
    const { pushManager } = await worker();
    await tell(
      await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: push.key }),
    );
  } catch {
    push.refusal = "This browser could not subscribe. Its settings may have push switched off.";
  }
}

/**
 * Ask for permission, and then for push. Return why alerts will not come, or nothing if they will.
 * Call this at once on a tap, since a browser puts its question only then.
 */
export async function askForPush() {
  if (possible) await Notification.requestPermission();
  await refresh();
  if (isAllowed() && present() === "offered") await subscribe();
  show();
  if (present() === "subscribed") return "";
  return push.refusal || (present() === "offered" ? "You have not allowed it." : STATES[present()]);
}

/** @type {(title: string, body: string) => Promise<void>} */
export async function notifyIfHidden(title, body) {
  if (!document.hidden || !isAllowed()) return;
  await refresh();
  if (present() === "subscribed") return;
  const icon = new URL("tower.png", import.meta.url).href;
  await (await worker()).showNotification(title, { body, icon, tag: "turn" });
}

async function closeShown() {
  if (document.hidden || !isAllowed()) return;
  for (const shown of await (await worker()).getNotifications()) shown.close();
}

// A browser may change its address at any time, and the server must then be given the new one.
async function renew() {
  await refresh();
  if (present() === "subscribed" && (await subscription())?.endpoint !== push.endpoint) {
    await subscribe();
  }
}

allow.addEventListener("click", askForPush);
stop.addEventListener("click", async () => {
  await tell("stop").then(show, show);
  await (await subscription())?.unsubscribe();
});
document.addEventListener("visibilitychange", closeShown);
// Push ends with a sign-in, so the browser in which a password was changed must ask for it again.
addEventListener("signinrenewed", () => hasSubscribed && refresh().then(subscribe).then(show));
addEventListener("signin", () => {
  hasSubscribed = false;
  if (isAllowed()) refresh();
});
show();
if (possible) {
  new IntersectionObserver(([row]) => row.isIntersecting && refresh()).observe(deviceElement);
  // The worker gives the address of an alert that was tapped.
  navigator.serviceWorker.addEventListener("message", ({ data: address }) => {
    if (!location.href.startsWith(address)) location.assign(address);
  });
}
if (isAllowed()) renew().then(closeShown);
