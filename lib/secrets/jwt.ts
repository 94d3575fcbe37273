/** The signatures of the tokens that JWT tutorials copy from jwt.io, by their first characters. */
const EXAMPLE_SIGNATURE = /\.(?:SflKxwRJSMeK|KMUFsIDTnFmy|TJVA95OrM7E2|dozjgNryP4J3)[\w-]*$/;

export function isExampleJwt(token: string): boolean {
  if (!token.startsWith("eyJ")) return false;
  // This is the subject that jwt.io fills in.
  return EXAMPLE_SIGNATURE.test(token) || claimsOf(token)?.sub === "1234567890";
}

/** Whether the value starts as a token does but has no whole signature, so that no service would accept it. */
export function isUnsignedJwt(value: string): boolean {
  return /^eyJ(?:hbGci|0eXAi)/.test(value) && !/\..*\.[\w-]{20}/.test(value);
}

/** Whether GitHub put the token in the address of an uploaded image. It opens that image for five minutes. */
export function isImageLink(token: string): boolean {
  const claims = claimsOf(token);
  return claims?.iss === "github.com" && claims.aud === "raw.githubusercontent.com";
}

/** Supabase hands the role `anon` to every browser, and lets `service_role` do anything. */
export function roleOfJwt(value: string): unknown {
  return /^eyJ[\w-]+\.[\w-]+\.[\w-]+$/.test(value) ? claimsOf(value)?.role : undefined;
}

/** When the token ceases to be accepted, in milliseconds since 1970, if the value is one that says. */
export function expiryOfJwt(value: string): number | undefined {
  const expiry = value.startsWith("eyJ") && claimsOf(value)?.exp;
  return typeof expiry === "number" && expiry > 0 ? expiry * 1000 : undefined;
}

function claimsOf(token: string): Record<string, unknown> | undefined {
  const payload = token.split(".")[1];
  if (!payload?.startsWith("eyJ")) return undefined;
  try {
    return JSON.parse(atob(payload.replaceAll("-", "+").replaceAll("_", "/")));
  } catch {
    return undefined;
  }
}
