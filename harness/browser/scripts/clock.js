/**
 * Moves the page's clock. It keeps running, since debouncing and ids depend on time passing.
 * @param {number} offset
 */
function pinClock(offset) {
  const RealDate = Date;
  const realNow = Date.now;
  const now = () => realNow() + offset;
  wrap(RealDate, "now", now);
  window.Date = new Proxy(RealDate, {
    construct: (target, args, subclass) => Reflect.construct(target, args.length > 0 ? args : [now()], subclass),
    apply: () => new RealDate(now()).toString(),
  });
  RealDate.prototype.constructor = window.Date;

  const formats = Intl.DateTimeFormat.prototype;
  const format = /** @type {PropertyDescriptor} */ (Object.getOwnPropertyDescriptor(formats, "format"));
  Object.defineProperty(formats, "format", {
    ...format,
    get() {
      const real = format.get?.call(this);
      return (/** @type {unknown} */ date) => real(date === undefined ? now() : date);
    },
  });
  wrap(formats, "formatToParts", (original, self, [date]) => original.call(self, date === undefined ? now() : date));

  const temporal = /** @type {any} */ (window).Temporal;
  if (!temporal) return;
  const instant = () => temporal.Instant.fromEpochMilliseconds(now());
  const zoned = (/** @type {unknown} */ zone) => instant().toZonedDateTimeISO(zone ?? temporal.Now.timeZoneId());
  wrap(temporal.Now, "instant", instant);
  wrap(temporal.Now, "zonedDateTimeISO", (_original, _self, [zone]) => zoned(zone));
  for (const kind of ["DateTime", "Date", "Time"]) {
    wrap(temporal.Now, `plain${kind}ISO`, (_original, _self, [zone]) => zoned(zone)[`toPlain${kind}`]());
  }
}
