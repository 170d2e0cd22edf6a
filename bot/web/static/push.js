// The button that turns on web push, in the browsers that have it.

import { inside } from "./documents.js";

export function offerPush() {
  const form = document.querySelector("form[data-push]");
  if (!(form instanceof HTMLFormElement && "PushManager" in window && navigator.serviceWorker))
    return;
  form.hidden = false;
  inside(document, "[data-no-push]").hidden = true;
  inside(form, "button").onclick = () =>
    subscribe(form).catch(() => {
      inside(form, ".error").hidden = false;
    });
}

/** @param {HTMLFormElement} form */
async function subscribe(form) {
  // Safari asks only in direct answer to the tap.
  if ((await Notification.requestPermission()) !== "granted") throw new Error("refused");
  await navigator.serviceWorker.register("/app/static/push-worker.js", { scope: "/app/" });
  const { pushManager } = await navigator.serviceWorker.ready;
  // An earlier subscription may be that of whoever used this browser before.
  const earlier = await pushManager.getSubscription();
  if (earlier) await earlier.unsubscribe();
  const options = { userVisibleOnly: true, applicationServerKey: form.dataset.push };
  const { endpoint, keys } = (await pushManager.subscribe(options)).toJSON();
  for (const [name, value] of Object.entries({ endpoint, ...keys }))
    inside(form, `[name=${name}]`).setAttribute("value", String(value));
  form.submit();
}
