import { Refusal } from "web/shared/refusal.js";

const UNREACHABLE = { code: "unreachable", message: "The server can't be reached. Try again in a moment." };
const PROBE_TIMEOUT = 5000;

/**
 * A GET, or with a body a POST. Rejects with a `Refusal`.
 * @param {string} route
 * @param {{body?: Json | Blob, token?: string | null}} [sent]
 */
export async function call(route, { body, token } = {}) {
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  const isJson = body && !(body instanceof Blob);
  if (isJson) headers.set("Content-Type", "application/json");
  const request = { method: body ? "POST" : "GET", headers, body: isJson ? JSON.stringify(body) : body };
  const response = await fetch(`api/${route}`, request).catch(() => null);
  if (response?.ok) return response;
  throw new Refusal(response && isFromServer(response) ? await response.json() : UNREACHABLE);
}

/** @type {(...given: Parameters<typeof call>) => Promise<Json>} */
export const callJson = async (route, sent) => (await call(route, sent)).json();

/** Whether the server itself answers, and not just a proxy before it. */
export async function isReachable() {
  const request = fetch("healthz", { cache: "no-store", signal: AbortSignal.timeout(PROBE_TIMEOUT) });
  return request.then(isFromServer, () => false);
}

/** @param {Response} response */
function isFromServer(response) {
  return response.headers.has("Tactics-Protocol");
}

/** @param {string} match @param {string[]} rest */
export function matchRoute(match, ...rest) {
  return ["matches", encodeURIComponent(match), ...rest].join("/");
}
