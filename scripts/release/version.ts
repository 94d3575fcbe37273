// Sets the version. It lives in deno.json; npm wants a copy in package.json.
const [version = ""] = Deno.args;
if (!/^\d+\.\d+\.\d+(?:-[\w.-]+)?$/.test(version)) {
  console.error("give the new version, as in: deno task version 1.2.3");
  Deno.exit(2);
}
for (const manifest of ["deno.json", "package.json"]) {
  const text = Deno.readTextFileSync(manifest);
  Deno.writeTextFileSync(manifest, text.replace(/"version": "[^"]*"/, `"version": "${version}"`));
}
