/** @import { Json } from "../shared/types.js" */
import { Refusal } from "../shared/refusal.js";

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
  const away = { code: "unreachable", message: "The server can't be reached. Try again in a moment." };
  throw new Refusal(response?.headers.has("Tactics-Protocol") ? await response.json() : away);
}

/** @param {number} bytes */
export function randomHex(bytes) {
  return hex(crypto.getRandomValues(new Uint8Array(bytes)));
}

/** @param {ArrayBuffer | Uint8Array} bytes */
export function hex(bytes) {
  return Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
