// Keep one whole version of the site, and serve it without the network.
/* global SITE */

// Other sites on this origin share its caches.
const PREFIX = `treebuilder ${self.registration.scope} `;
const CACHE = PREFIX + SITE.version;

// If any file fails to come, the old version stays.
async function fetchSite() {
  const cache = await caches.open(CACHE);
  // The version in the address gets past caches on the way, which may still hold the last one.
  const fetchFile = async (name) => {
    const response = await fetch(`${name}?${SITE.version}`, { cache: "reload" });
    if (!response.ok) throw new Error(`${name}: ${response.status}`);
    // Some hosts redirect index.html, and a browser will not show a page that came by a redirect.
    await cache.put(name, new Response(response.body, response));
  };
  await Promise.all(SITE.files.map(fetchFile));
  await self.skipWaiting();
}

async function dropOldVersions() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function respond(request) {
  const { origin, pathname } = new URL(request.url);
  const address = origin + pathname.replace(/\/$/, "/index.html");
  return (await caches.match(address, { cacheName: CACHE })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(fetchSite()));
self.addEventListener("activate", (event) => event.waitUntil(dropOldVersions()));
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(respond(event.request));
});
