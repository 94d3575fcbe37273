// The least that any hook on Deno must do: two git commands side by side, and one request.
const commands = [["diff", "--cached"], ["rev-parse", "--git-dir"]];
await Promise.all(commands.map((args) => new Deno.Command("git", { args }).output()));
const body = JSON.stringify({ state: {}, questions: { floor: { type: "noul" } } });
await (await fetch(`${Deno.env.get("TYPESAFE_BASE_URL")}/v1/systemone`, { method: "POST", body })).json();
