// Lists the files in a zip or tar archive. Browsers have no reader of their own for either.

/** @import { Bytes } from "web/checker/compression.js" */
import { startsWith, Unpacker } from "web/checker/compression.js";
import { Fault, pastLimit } from "web/checker/fault.js";
import { utf8 } from "web/shared/signed-texts.js";

/** @typedef {{name: string, read: () => Promise<Bytes>}} Member */

const MOST_MEMBERS = 10_000;
const ZIP = { file: 0x04034b50, entry: 0x02014b50, end: 0x06054b50, stored: 0, deflated: 8 };
const TAR_BLOCK = 512;
const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

const damaged = () => new Fault("unreadable", "The archive is damaged or cut short.");

/**
 * An archive's members, or else the file itself with an empty name. Each is gunzipped as it is read.
 * @param {Bytes} packed
 * @returns {Promise<Member[]>}
 */
export async function unpack(packed) {
  const unpacker = new Unpacker(packed.length);
  const content = await unpacker.gunzip(packed);
  if (!isArchive(content)) return [{ name: "", read: async () => content }];
  const members = isZip(content) ? zipMembers(content, unpacker) : tarMembers(content);
  if (members.length > MOST_MEMBERS) throw pastLimit("The archive", MOST_MEMBERS, "members");
  if (!members.length) throw new Fault("unreadable", "The archive is empty.");
  return members.map(({ name, read }) => ({
    name,
    async read() {
      const member = await unpacker.gunzip(await read());
      if (!isArchive(member)) return member;
      throw new Fault("unreadable", "An archive in an archive is past the limit. Unpack the outer one.");
    },
  }));
}

/** @param {Bytes} content */
function isZip(content) {
  return startsWith(content, utf8.encode("PK\x03\x04"));
}

/** @param {Bytes} content */
function isArchive(content) {
  return (
    isZip(content) || ["ustar\0", "ustar  \0"].some((magic) => startsWith(content, utf8.encode(magic), 257))
  );
}

/** @param {Bytes} content @param {Unpacker} unpacker @returns {Member[]} */
function zipMembers(content, unpacker) {
  const fields = new DataView(content.buffer, content.byteOffset, content.length);
  /** @param {number} at @param {2 | 4} size */
  function number(at, size) {
    if (at < 0 || at + size > content.length) throw damaged();
    return size === 2 ? fields.getUint16(at, true) : fields.getUint32(at, true);
  }

  /** @param {number} entry Where the archive's directory describes it. @param {string} name */
  async function read(entry, name) {
    const [method, header] = [number(entry + 10, 2), number(entry + 42, 4)];
    if (number(entry + 8, 2) & 0x61 || ![ZIP.stored, ZIP.deflated].includes(method))
      throw new Fault("unreadable", "It is encrypted, or packed with another method than deflate.");
    if (number(header, 4) !== ZIP.file || text(content, header + 30, number(header + 26, 2)) !== name)
      throw damaged();
    const start = header + 30 + number(header + 26, 2) + number(header + 28, 2);
    const packed = content.subarray(start, start + number(entry + 20, 4));
    const member = method === ZIP.stored ? packed : await unpacker.inflate(packed, "deflate-raw");
    if (member?.length !== number(entry + 24, 4) || crc32(member) !== number(entry + 16, 4)) throw damaged();
    return member;
  }

  let end = content.length - 22;
  while (number(end, 4) !== ZIP.end) end--;
  const members = [];
  let entry = number(end + 16, 4);
  let packedSize = 0;
  for (let left = number(end + 10, 2); left; left--) {
    if (number(entry, 4) !== ZIP.entry) throw damaged();
    const [at, name] = [entry, text(content, entry + 46, number(entry + 28, 2))];
    if (!name.endsWith("/")) members.push({ name, read: () => read(at, name) });
    packedSize += number(entry + 20, 4);
    entry += 46 + number(entry + 28, 2) + number(entry + 30, 2) + number(entry + 32, 2);
  }
  // Otherwise it is two archives joined, its directory leaves a member out, or its members overlap.
  if (entry !== end || packedSize > content.length) throw damaged();
  return members;
}

/** @param {Bytes} content @returns {Member[]} */
function tarMembers(content) {
  const members = [];
  let [at, longName] = [0, ""];
  while (content[at]) {
    const header = content.subarray(at, at + TAR_BLOCK);
    const field = (/** @type {number} */ start, /** @type {number} */ length) =>
      text(header, start, length).split("\0")[0];
    const [size, checksum] = [field(124, 12), field(148, 8)].map((digits) => Number(`0o${digits.trim()}`));
    const sum = header.reduce((total, byte, index) => total + (index >= 148 && index < 156 ? 32 : byte), 0);
    const [kind, member] = [field(156, 1), content.subarray(at + TAR_BLOCK, at + TAR_BLOCK + size)];
    if (sum !== checksum || member.length !== size || kind === "S") throw damaged();
    if (["", "0", "7"].includes(kind)) {
      const name = longName || [field(345, 155), field(0, 100)].filter(Boolean).join("/");
      members.push({ name, read: async () => member });
    }
    longName = kind === "L" ? text(member, 0, size - 1) : kind === "x" ? paxPath(text(member, 0, size)) : "";
    at += TAR_BLOCK * (1 + Math.ceil(size / TAR_BLOCK));
  }
  if (content.length <= at + TAR_BLOCK || content.subarray(at).some(Boolean)) throw damaged();
  return members;
}

/** @param {string} records Those of an extended header, which must not change where the member lies. */
function paxPath(records) {
  if (/^\d+ (size|GNU\.sparse\.\w+)=/m.test(records)) throw damaged();
  return /^\d+ path=(.*)$/m.exec(records)?.[1] ?? "";
}

/** @param {Bytes} content @param {number} start @param {number} length */
function text(content, start, length) {
  return new TextDecoder().decode(content.subarray(start, start + length));
}

/** @param {Bytes} content */
function crc32(content) {
  return ~content.reduce((crc, byte) => CRC_TABLE[(crc ^ byte) & 0xff] ^ (crc >>> 8), -1) >>> 0;
}
