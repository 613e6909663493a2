// This service worker only brings the page forward when its notification is tapped.

/** @import { NotificationClick, Worker } from "worker" */

const { clients } = /** @type {Worker} */ (/** @type {unknown} */ (self));

self.addEventListener("notificationclick", (tap) => {
  const event = /** @type {NotificationClick} */ (tap);
  event.notification.close();
  const pages = clients.matchAll({ type: "window", includeUncontrolled: true });
  event.waitUntil(pages.then(([page]) => (page ? page.focus() : clients.openWindow("../"))));
});
