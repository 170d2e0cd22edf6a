// The service worker. It only shows a web push, and opens its page on a tap.

const worker = /** @type {any} */ (self);

worker.addEventListener("push", (/** @type {any} */ event) => {
  const { title, body, path, tag, silent } = event.data.json();
  const options = { body, tag, silent, renotify: true, data: path, icon: "/app/static/icon.png" };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(openPage(new URL(event.notification.data, location.origin).href));
});

/** @param {string} address */
async function openPage(address) {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = tabs.find((/** @type {{ url: string }} */ tab) => tab.url === address);
  return open ? open.focus() : worker.clients.openWindow(address);
}
