// This service worker shows an alert that is pushed to it, and leads a tap on it to the page.

/** @import { NotificationClick, Push, Worker } from "worker" */

const { clients, registration } = /** @type {Worker} */ (/** @type {unknown} */ (self));
const ROOT = new URL("..", location.href);

// Every push must be shown: Safari ends a subscription that stays silent.
self.addEventListener("push", (arrival) => {
  const event = /** @type {Push} */ (arrival);
  const { title, body, code } = event.data.json();
  // A later alert of one table or night replaces the earlier, and sounds again.
  const options = { body, icon: "tower.png", data: code, tag: code || title, renotify: true };
  event.waitUntil(registration.showNotification(title, options));
});

self.addEventListener("notificationclick", (tap) => {
  const event = /** @type {NotificationClick} */ (tap);
  event.notification.close();
  event.waitUntil(open(event.notification.data));
});

/**
 * Bring a page forward, at this table or night if there is one.
 * @param {string | null} code
 */
async function open(code) {
  const address = new URL(code ? `t/${code}` : "", ROOT).href;
  const all = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const pages = all.filter(({ url }) => url.startsWith(ROOT.href) && !url.startsWith(`${ROOT}tv`));
  const page = pages.find(({ url }) => url.startsWith(address)) ?? pages[0];
  if (!page) return clients.openWindow(address);
  page.postMessage(address); // a worker can move only a page within its own folder
  return page.focus();
}
