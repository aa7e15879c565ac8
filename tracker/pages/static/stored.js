// A value that the browser keeps for this link. A browser may forbid storage, and a reload then forgets the value.
// It is no module, since news.js must note what has been seen before the page can be put to sleep.

function stored(storage, name) {
  const link = location.pathname.replace(/\/$/, "");
  // Other pages of this address can read the key, so it holds only the end of the link.
  const key = `${name} ${link.slice(-8)}`;
  return {
    read() {
      try {
        return JSON.parse(window[storage].getItem(key));
      } catch {
        return null;
      }
    },
    write(value) {
      try {
        if (value) window[storage].setItem(key, JSON.stringify(value));
        else window[storage].removeItem(key);
      } catch {}
    },
  };
}
