// The checker's screen. It checks the files again whenever they or the key change.

/** @import { Chosen } from "web/checker/choosing.js" */
import { chooser, takeDrops } from "web/checker/choosing.js";
import { checkFiles } from "web/checker/files.js";
import { readKeys } from "web/checker/keys.js";
import { details, summary } from "web/checker/report.js";
import { decode } from "web/checker/text.js";
import { judge } from "web/checker/verdicts.js";
import { button, dimParagraph, div, fill, h, row } from "web/shared/dom.js";
import { loadStyles } from "web/shared/games.js";
import { ED25519 } from "web/shared/signed-texts.js";

const LARGEST_KEY_FILE = 2 ** 16;

/** By path, size and date, so that a file which is given twice counts once. @type {Map<string, Chosen>} */
const files = new Map();
let latestCheck = 0;

const keyField = h("textarea", {
  rows: 3,
  spellcheck: "false",
  "aria-describedby": "key-fault",
  oninput: check,
});
const keyFault = h("p", { id: "key-fault", class: "bad", role: "alert" });
const status = h("div", { class: "stack", role: "status" });
const results = h("section", { class: "stack", "aria-label": "Results" });
const code = (/** @type {string} */ text) => h("code", {}, text);

/** @param {Chosen[]} chosen */
async function take(chosen) {
  // A key that comes along with the logs would let them vouch for themselves.
  const key = chosen.length === 1 && (await keyIn(chosen[0].file));
  if (key) keyField.value = key;
  else for (const each of chosen) files.set(`${each.path}/${each.file.size}/${each.file.lastModified}`, each);
  await check();
}

/** The text of a key file. A private key is never shown. @param {File} file */
async function keyIn(file) {
  if (file.size > LARGEST_KEY_FILE) return null;
  const text = decode(new Uint8Array(await file.arrayBuffer()));
  if (text.startsWith("ed25519-private")) return "ed25519-private";
  return !text.includes("{") && readKeys(text).keys.length ? text.trim() : null;
}

async function check() {
  const thisCheck = ++latestCheck;
  const given = readKeys(keyField.value);
  keyFault.textContent = given.fault ?? "";
  fill(results);
  fill(status, files.size > 0 && dimParagraph("Checking…"));
  results.ariaBusy = String(files.size > 0);
  if (!files.size) return;
  const checked = [];
  const others = [];
  const sorted = [...files.values()].sort((one, other) => one.path.localeCompare(other.path));
  for await (const each of checkFiles(sorted, new Set(given.keys))) {
    if (thisCheck !== latestCheck) return;
    if ("verdict" in each) checked.push(each);
    else others.push(each);
  }
  const judged = await judge(checked, others, given);
  if (thisCheck !== latestCheck) return;
  fill(status, summary(judged, given.keys.length > 0));
  fill(results, ...details(judged, others));
  results.ariaBusy = "false";
}

function clear() {
  files.clear();
  check();
}

function controls() {
  takeDrops(take);
  return [
    div(
      "checker-inputs",
      h(
        "section",
        { class: "checker-drop panel stack" },
        h("h2", {}, "The files"),
        dimParagraph(
          "Drop logs, receipts, or a season's folder or zip here. Add your own receipts to a season, to see that it has your matches.",
        ),
        row(
          chooser("Choose files", take, { class: "primary" }),
          chooser("Choose a folder", take, { isFolder: true }),
          button("Clear", clear),
        ),
      ),
      h(
        "section",
        { class: "panel stack" },
        h("h2", {}, "The referee's key"),
        h(
          "label",
          { class: "field" },
          h(
            "span",
            { class: "dim" },
            "Paste the public key that was published before play, or drop its file by itself.",
          ),
          keyField,
        ),
        keyFault,
      ),
    ),
    status,
    results,
  ];
}

/** Browsers offer no cryptography to a page that came over plain HTTP, and older ones lack Ed25519. */
async function canCheck() {
  try {
    return Boolean(await crypto.subtle.generateKey(ED25519, false, ["sign", "verify"]));
  } catch {
    return false;
  }
}

function advice() {
  const text = isSecureContext
    ? "This browser can't check Ed25519 signatures. Use a newer one."
    : "A page that came over plain HTTP can't check signatures. Save this page, and open the saved file.";
  return h("p", { class: "panel bad", role: "alert" }, text);
}

await loadStyles(["shared/base", "checker/checker"]);
document.body.append(
  h(
    "main",
    { class: "checker" },
    h(
      "header",
      {},
      h("h1", {}, "Check logs, receipts and seasons"),
      dimParagraph("Your files stay on this computer. This page uses no network."),
    ),
    (await canCheck()) ? controls() : advice(),
    h(
      "footer",
      { class: "panel stack" },
      h("h2", {}, "What this page can tell you"),
      h(
        "p",
        {},
        "It checks that no line was changed, dropped or added, who signed, the players' signatures on their actions, and that a season has each of its matches once.",
      ),
      h(
        "p",
        {},
        h("b", {}, "It does not know the rules. "),
        "Only ",
        code("tactics replay"),
        " plays them again, to show that each move was legal and each roll right. Only ",
        code("tactics season verify"),
        " checks that a season paired the right players, and only ",
        code("tactics audit"),
        " compares a receipt with a full log.",
      ),
    ),
  ),
);
