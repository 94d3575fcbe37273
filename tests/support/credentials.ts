// Credentials are made at run time, so that no scanner trips on this repository.
export { sampleNameOf as credentialName, sampleOf as credential } from "../../lib/secrets/sample.ts";
