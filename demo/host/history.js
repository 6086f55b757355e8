// Streamlit adds a history entry for every change of the query, so Back would replay each drag. Here a
// change within one page replaces the entry instead, and a long token moves after the "#".

function tameAddress({ parameter, longest, marker }) {
  // A change of address keeps the browser busy for a frame or two, and Safari allows 100 in 30 seconds.
  // So it waits for a pause in the editing.
  const PAUSE_MS = 320;
  const push = history.pushState.bind(history);
  let [pending, timer] = [null, null];

  function shortened(address) {
    const url = new URL(address, location.href);
    const token = url.searchParams.get(parameter) ?? "";
    if (token.length > longest) {
      const checksum = [...token].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 2 ** 32, 0);
      url.searchParams.set(parameter, marker + checksum.toString(16));
      url.hash = token;
    } else if (token.startsWith(marker)) {
      url.hash = (pending ?? location).hash;
    }
    return url;
  }

  function otherParameters({ search }) {
    return String([...new URLSearchParams(search)].filter(([name]) => name !== parameter));
  }

  function flush() {
    const url = pending;
    clearTimeout(timer);
    pending = null;
    if (url?.pathname !== location.pathname || url.href === location.href) return;
    history.replaceState(history.state, "", url);
  }

  history.pushState = (state, title, address) => {
    const url = shortened(address);
    if (url.pathname !== location.pathname) {
      flush();
      return push(state, title, url);
    }
    pending = url;
    clearTimeout(timer);
    if (otherParameters(url) !== otherParameters(location)) flush();
    else timer = setTimeout(flush, PAUSE_MS);
  };

  // After a quick undo, Streamlit pushes nothing, as the address still has that query. It does announce it.
  addEventListener("message", ({ source, data }) => {
    if (pending && source === window && data?.type === "SET_QUERY_PARAM") {
      pending = shortened(location.pathname + data.queryParams);
    }
  });
  // Whoever reaches for the reload button or the address bar should find the address up to date.
  for (const event of ["blur", "keyup", "beforeunload"]) addEventListener(event, flush);
}
