// A value that is kept on the device. Where the browser allows no storage, it lasts for the page.

/** @template T @param {string} key @param {T} value What it is until one is stored. */
export function stored(key, value) {
  let kept = true;
  return {
    /** @returns {T} */
    read() {
      try {
        return (kept && JSON.parse(localStorage[key])) || value;
      } catch (_) {
        return value;
      }
    },
    /** @param {T} changed */
    write(changed) {
      value = changed;
      try {
        localStorage[key] = JSON.stringify(changed);
      } catch (_) {
        kept = false;
      }
    },
  };
}
