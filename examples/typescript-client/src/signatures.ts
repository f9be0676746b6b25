import { createHash, createPublicKey, generateKeyPairSync, sign, verify } from "node:crypto";
import canonicalize from "canonicalize";
import type { Schemas } from "./types.js";

export const sha256 = (data: string | Buffer) => createHash("sha256").update(data).digest("hex");

/** The SHA-256 of a value's canonical JSON (RFC 8785), after `prefix`. */
export const digest = (value: unknown, prefix = "") => sha256(prefix + canonicalize(value));

/** Whether the holder of `key` signed `text`. The key that the signature names is only a claim. */
export function isSigned(text: string, signature: Schemas["Signature"], key: string): boolean {
  const x = Buffer.from(key, "hex").toString("base64url");
  const publicKey = createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x } });
  return verify(null, Buffer.from(text), publicKey, Buffer.from(signature.value, "hex"));
}

/** A player's Ed25519 key, made for one match. */
export class PlayerKey {
  readonly #pair = generateKeyPairSync("ed25519");
  readonly hex = Buffer.from(this.#pair.publicKey.export({ format: "jwk" }).x ?? "", "base64url").toString(
    "hex",
  );

  sign(text: string): string {
    return sign(null, Buffer.from(text), this.#pair.privateKey).toString("hex");
  }
}
