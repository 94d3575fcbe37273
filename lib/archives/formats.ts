import { LIMITS, sizeLabel } from "../limits.ts";

export const TOO_LARGE = `an archive that holds over ${sizeLabel(LIMITS.archiveBytes)}`;

/** The first bytes of each format, in hex. A jar, a wheel and an Office document are zips. */
const SIGNATURES = Object.entries({
  zip: "504b0304",
  gzip: "1f8b08",
  bzip2: "425a683.314159",
  xz: "fd377a585a00",
  zstd: "28b52ffd",
  lz4: "04224d18",
  "7z": "377abcaf271c",
  rar: "526172211a07",
  deb: "213c617263683e0a64",
  rpm: "edabeedb",
  "git pack": "5041434b000000",
});
const SIGNATURE = new RegExp(`^(?:${SIGNATURES.map(([, hex]) => `(${hex})`).join("|")})`);

/** A tar's signature, `ustar`, follows its first member's name. So this much of a file tells its format. */
export const TELLING_BYTES = 263;
const TAR_SIGNATURE = /^7573746172[02]0$/;

/** The format of the archive that has these bytes, or starts with them, if it is one. */
export function archiveFormatOf(bytes: Uint8Array): string | undefined {
  if (bytes[257] === 0x75 && TAR_SIGNATURE.test(bytes.subarray(257, TELLING_BYTES).toHex())) return "tar";
  const match = SIGNATURE.exec(bytes.subarray(0, 9).toHex());
  if (match) return SIGNATURES[match.slice(1).findIndex(Boolean)]![0];
  return endsAsZip(bytes) ? "zip" : undefined;
}

/** The size of a zip's last record, if the zip has no comment. */
export const ZIP_END_BYTES = 22;

/** A zip may follow a script or a program, as in an executable jar, and then only its end tells. */
export function endsAsZip(bytes: Uint8Array): boolean {
  return bytes.at(-ZIP_END_BYTES) === 0x50 && bytes.subarray(-ZIP_END_BYTES).toHex().startsWith("504b0506");
}
