// The page `replay?match=ID`: fetches what `tactics replay --html` would write into its file, and runs the viewer.

import { call, matchRoute } from "web/client/api.js";
import { isSeated } from "web/client/join.js";
import { storedMatches } from "web/client/storage.js";
import { fill, h } from "web/shared/dom.js";
import { Refusal } from "web/shared/refusal.js";

try {
  const match = new URLSearchParams(location.search).get("match") ?? "";
  const stored = (await storedMatches()).find((each) => each.terms.match === match && isSeated(each));
  const reply = await call(matchRoute(match, "replay"), { token: stored?.places[0].token });
  document.head.append(h("script", { type: "application/json", id: "replay" }, await reply.text()));
  await import("web/viewer/main.js");
} catch (error) {
  if (!(error instanceof Refusal)) reportError(error);
  const message = error instanceof Error ? error.message : String(error);
  fill(
    document.body,
    h(
      "main",
      { class: "page-message" },
      h("h1", {}, "This replay can't be opened"),
      h("p", { role: "alert" }, message),
      h("a", { href: "." }, "Go to the lobby"),
    ),
  );
}
