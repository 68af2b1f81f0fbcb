/**
 * Records work that the browser does for the page outside the network: reading bodies, storage,
 * cryptography and tool registration.
 * @param {Work} work
 * @param {ProbeConfig} config
 */
function watchPromises(work, config) {
  const globals = /** @type {any} */ (window);
  const bodies = ["json", "text", "arrayBuffer", "blob", "bytes", "formData"];
  /** @type {[any, string[]][]} */
  const methods = [
    [Response.prototype, bodies],
    [Blob.prototype, bodies],
    [globals.ModelContext?.prototype, ["registerTool", "getTools"]],
    [globals.SubtleCrypto?.prototype, ["digest", "deriveBits", "deriveKey", "importKey", "generateKey", "encrypt", "decrypt", "sign", "verify"]],
    [globals.CacheStorage?.prototype, ["open", "match"]],
    [globals.Cache?.prototype, ["match", "put", "add", "addAll"]],
    [globals.CookieStore?.prototype, ["get", "getAll", "set", "delete"]],
    [globals.ServiceWorkerContainer?.prototype, ["register"]],
    [WebAssembly, ["compile", "instantiate", "compileStreaming", "instantiateStreaming"]],
  ];
  for (const [owner, names] of methods) {
    for (const name of names) {
      wrap(owner, name, (original, self, args) => {
        const promise = Reflect.apply(original, self, args);
        const end = work.begin(callSite(), { limit: config.request });
        // The page gets a derived promise, so a rejection that it ignores is still reported.
        return nativeThen.call(
          promise,
          (value) => {
            end();
            return value;
          },
          (reason) => {
            end();
            throw reason;
          },
        );
      });
    }
  }

  /** @type {(owner: object, name: string, endings: string[]) => void} */
  const untilEvent = (owner, name, endings) =>
    wrap(owner, name, (original, self, args) => {
      const source = Reflect.apply(original, self, args);
      const end = work.begin(callSite(), { limit: config.request });
      for (const ending of endings) (source ?? self).addEventListener(ending, () => end(), { once: true });
      return source;
    });
  untilEvent(IDBFactory.prototype, "open", ["success", "error", "blocked"]);
  untilEvent(IDBDatabase.prototype, "transaction", ["complete", "abort"]);
}

/**
 * Records messages that are likely to be answered, and channels that can bring news unasked.
 * @param {Work} work
 * @param {ProbeConfig} config
 */
function watchChannels(work, config) {
  /** @type {(source: EventTarget, endings: string[]) => void} */
  const awaitReply = (source, endings) => {
    // Nothing promises a reply, so the wait is short.
    const end = work.begin(callSite(), { limit: config.timer / 4 });
    for (const ending of endings) source.addEventListener(ending, () => end(), { once: true });
    nativeSetTimeout(end, config.timer);
  };
  /** @type {(owner: object, name: string, endings: string[], source?: EventTarget) => void} */
  const watchSending = (owner, name, endings, source) =>
    wrap(owner, name, (original, self, args) => {
      const sent = Reflect.apply(original, self, args);
      awaitReply(source ?? self, endings);
      return sent;
    });
  watchSending(Worker.prototype, "postMessage", ["message", "error"]);
  watchSending(WebSocket.prototype, "send", ["message", "close"]);
  // Traversing history takes a trip through the browser process.
  for (const name of ["back", "forward", "go"]) watchSending(History.prototype, name, ["popstate"], window);

  for (const name of ["WebSocket", "Worker", "EventSource"]) {
    wrapConstructor(name, (channel) => {
      channel.addEventListener("close", work.listen());
      awaitReply(channel, ["message", "error"]);
    });
  }
}
