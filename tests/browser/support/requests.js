// What a page asks of the server.

const ONLY_ASKING = [
  "ping",
  "alive",
  "mine",
  "list",
  "history",
  "stats",
  "record",
  "watch",
  "name",
  "lang",
];

/** Starts to listen. The result gives the types of the requests since then that do something. */
export function noteRequests(tab) {
  const types = [];
  tab.page.on("request", (request) => {
    if (request.url().endsWith("/requests")) types.push(JSON.parse(request.postData()).type);
  });
  return async () => {
    await tab.looks();
    return types.filter((type) => !ONLY_ASKING.includes(type)).join(" ");
  };
}
