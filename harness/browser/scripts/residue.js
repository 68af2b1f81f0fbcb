// What a page leaves behind, for deciding whether its tab can serve another case.

/**
 * Reports each use of something that outlives the page and that wipe does not clear.
 * @param {(note: Note) => void} tell
 */
function watchResidue(tell) {
  const globals = /** @type {any} */ (window);
  /** @type {[string, any, string][]} */
  const methods = [
    ["IndexedDB", IDBFactory.prototype, "open"],
    ["Cache Storage", globals.CacheStorage?.prototype, "open"],
    ["a service worker", globals.ServiceWorkerContainer?.prototype, "register"],
    ["the private file system", globals.StorageManager?.prototype, "getDirectory"],
    ["the private file system", window, "webkitRequestFileSystem"],
    ["storage buckets", globals.StorageBucketManager?.prototype, "open"],
    ["a beacon", Navigator.prototype, "sendBeacon"],
    ["a deferred request", window, "fetchLater"],
  ];
  for (const [lasting, owner, name] of methods) {
    wrap(owner, name, (original, self, args) => {
      tell({ lasting });
      return Reflect.apply(original, self, args);
    });
  }
  // A worker can use any of these unseen.
  for (const name of ["Worker", "SharedWorker"]) wrapConstructor(name, () => tell({ lasting: "a worker" }));
}

/** Clears what a blank page shares with the pages of its origin, and reports whether it has an origin. */
function wipe() {
  window.name = "";
  if (origin === "null") return false;
  localStorage.clear();
  sessionStorage.clear();
  return true;
}
