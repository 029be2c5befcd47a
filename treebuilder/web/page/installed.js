// The page as part of a site: it asks to be kept for use offline, and takes up new versions.
import { startPage } from "./main.js";
import { byId, setNotice, setText } from "./views/elements.js";

async function keepOffline() {
  const { serviceWorker } = navigator;
  let wasKept = Boolean(serviceWorker.controller);
  // All of the state is stored, so a reload loses nothing. But it is the player's to choose when.
  serviceWorker.addEventListener("controllerchange", () => {
    if (wasKept) setNotice("update", "A new version is ready. Your games are kept.");
    wasKept = true;
  });
  byId("reload").onclick = () => location.reload();
  const registration = await serviceWorker.register("service-worker.js");
  // An app on a phone may stay open for weeks. Offline, the check fails, and that is fine.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration.update().catch(() => {});
  });
  // A browser may otherwise clear the record when its disk is short of space.
  if (matchMedia("(display-mode: standalone)").matches) navigator.storage?.persist?.();
}

startPage();
keepOffline().catch(() =>
  setText("offline", "This browser will not keep the page for use offline; a site needs HTTPS."),
);
