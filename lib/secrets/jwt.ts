/** The signatures of the tokens that JWT tutorials copy from jwt.io, by their first characters. */
const EXAMPLE_SIGNATURE = /\.(?:SflKxwRJSMeK|KMUFsIDTnFmy|TJVA95OrM7E2|dozjgNryP4J3)[\w-]*$/;
const GRANTING_CLAIM = /sub|aud|id$|user|name|mail|login|role|admin|scope|perm|account|tenant|key/i;

export function isExampleJwt(token: string): boolean {
  return EXAMPLE_SIGNATURE.test(token);
}

/** Whether the token's claims name no one and grant nothing, as in the tests of code that checks signatures. */
export function grantsNothing(token: string): boolean {
  try {
    const claims = JSON.parse(atob(token.split(".")[1]!.replaceAll("-", "+").replaceAll("_", "/")));
    return !Object.keys(claims).some((claim) => GRANTING_CLAIM.test(claim));
  } catch {
    return false;
  }
}
