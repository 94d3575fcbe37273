const BASE62 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const CHECK_LENGTH = 6;

/** The body with its last six characters set to the CRC-32 of the rest in base 62, as GitHub and npm do. */
export function withCrc32(body: string): string {
  const random = body.slice(0, -CHECK_LENGTH);
  // node:zlib has this, but takes longer to load than the whole hook may run.
  let crc = ~0;
  for (const character of random) {
    crc ^= character.charCodeAt(0);
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  let check = "";
  for (let rest = ~crc >>> 0; check.length < CHECK_LENGTH; rest = Math.floor(rest / 62)) {
    check = BASE62[rest % 62] + check;
  }
  return random + check;
}
