/**
 * Everything that this document's origin keeps in web storage and IndexedDB.
 * @param {boolean} mayHaveDatabases
 */
async function readStorage(mayHaveDatabases) {
  try {
    const entries = (/** @type {Storage} */ storage) =>
      Object.fromEntries(Array.from({ length: storage.length }, (_, i) => String(storage.key(i))).map((key) => [key, storage.getItem(key)]));
    return { origin, local: entries(localStorage), session: entries(sessionStorage), indexedDB: mayHaveDatabases ? await readDatabases() : {} };
  } catch (error) {
    if (error instanceof DOMException && error.name === "SecurityError") return {}; // an opaque origin stores nothing
    throw error;
  }
}

/** @param {Record<string, string | null>} entries Null removes a key. */
function writeLocal(entries) {
  for (const [key, value] of Object.entries(entries)) {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
  }
}

/** @returns {Promise<Record<string, string>>} The records of each "database/store", as JSON. */
async function readDatabases() {
  /** @type {Record<string, string>} */
  const stores = {};
  for (const { name = "" } of await indexedDB.databases()) {
    const database = await requested(indexedDB.open(name));
    try {
      for (const store of database.objectStoreNames) {
        const records = await requested(database.transaction(store).objectStore(store).getAll());
        stores[`${name}/${store}`] = JSON.stringify(records, storable);
      }
    } finally {
      database.close();
    }
  }
  return stores;
}

/**
 * Gives a JSON form to the values that IndexedDB can hold and JSON cannot.
 * @param {string} _key
 * @param {unknown} value
 */
function storable(_key, value) {
  if (typeof value === "bigint") return String(value);
  if (value instanceof Map || value instanceof Set) return [...value];
  if (value instanceof ArrayBuffer) return [...new Uint8Array(value)];
  return value instanceof Blob ? { type: value.type, size: value.size } : value;
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function requested(request) {
  return new NativePromise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
