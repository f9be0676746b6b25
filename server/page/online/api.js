/** @import { Json } from "../shared/types.js" */
import { Refusal } from "../shared/refusal.js";

const AWAY = { code: "unreachable", message: "The server can't be reached. Try again in a moment." };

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
  // Without that header, it is a proxy that answers.
  throw new Refusal(response?.headers.has("Tactics-Protocol") ? await response.json() : AWAY);
}

/** @type {(...given: Parameters<typeof call>) => Promise<Json>} */
export const callJson = async (route, sent) => (await call(route, sent)).json();

/** @param {string} match @param {string[]} rest */
export function matchRoute(match, ...rest) {
  return ["matches", encodeURIComponent(match), ...rest].join("/");
}
