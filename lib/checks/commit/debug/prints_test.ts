import assert from "assert";
import { describe } from "../../../change/description.ts";
import { changeOf } from "../../../../tests/support/change.ts";
import { editsOf } from "../../../../tests/support/edits.ts";
import { findLeftovers } from "./leftovers.ts";

const REPORT = Array(3).fill(' console.log("The order was sent.");').join("\n");

/** A print that is added between old lines. */
const alone = (print: string) => ` open();\n+${print}\n close();`;
/** A print that comes with new code. */
const withCode = (print: string) => ` open();\n+pay();\n+${print}\n close();`;

/** What a case shows, its path, its hunk, and the commit's message. */
type Case = [what: string, path: string, hunk: string, message?: string];

const DEBUGGING: Case[] = [
  ["a label that is not the value's name", "src/cart.ts", '+console.log("tags", data);'],
  ["a shouted word, even beside another print", "shop/cart.py", ' print(cart)\n+print("TIMEOUT")'],
  ["a jotting", "src/cart.rs", withCode('println!("cart loaded");')],
  ["a value in a folder that is only named for commands", "pkg/commands/os.go", "+fmt.Println(c.os)"],
  ["a label beside the report of an error", "src/cart.ts", ' console.log(err);\n+console.log("tags", data);'],
  ["a sentence that is added alone", "shop/cart.py", alone('print("Looking for the cart")')],
  [
    "a sentence in a page that never printed",
    "Cart.tsx",
    withCode('console.log("The list is now:", items);'),
  ],
  ["a sentence under a debug comment", "src/cart.ts", '+// Debug the order\n+console.log("Sent the order");'],
  ["a test's first print", "tests/test_cart.py", " def test_pay():\n+    print(result)"],
  ["a marker in a command", "bin/shop.js", `${REPORT}\n+console.log("!!!");`],
  ["a module with a demonstration", "a.py", '+print(cart)\n if __name__ == "__main__":\n     run(sys.argv)'],
  ["a page's function that shows something", "a.tsx", " function showCart() {\n+  console.log(cart);\n }"],
  ["a file about a log", "shop/audit_log.py", "+print(entry)"],
  ["a space before the bracket", "a.py", "+print (cart)"],
  ["a script in a template", "cart.blade.php", " <script>\n+console.log(cart);\n </script>"],
  ["a script in a page", "cart.html", " <script>\n+console.log(cart);\n </script>"],
  ["values in an object, among output", "src/cart.js", `${REPORT}\n+console.log({ cart, total });`],
  ["a variable's own name in a command", "bin/shop.py", '+print("cart_total:", cart_total)'],
  ["a banner over a value", "a.js", withCode('console.log("=== CART ===", cart);')],
  ["a request to remove it", "lib/cart.dart", "+debugPrint('REMOVE ME: paid');"],
  ["a note beside it", "src/cart.js", `${REPORT}\n+console.debug(cart); // DBG`],
  ["a tool's settings", "vite.config.js", "+console.log(__dirname);"],
  ["a debug service among the parameters", "a.js", " function Cart(DebugService) {\n+  console.log(cart);"],
  ["a page's script in a folder of scripts", "public/scripts/cart.js", withCode("console.log(cart);")],
  ["a structure in a command", "api.go", ' package main\n func pay() {\n+  fmt.Printf("%+v\\n", cart)'],
  ["a tagged line that is added alone", "src/Cart.tsx", alone('console.log("[Cart] Saved order:", id);')],
  ["a value that is all of its branch", "a.js", " if (isPaid) {\n+  console.log(cart);\n }"],
  ["a commit that removes other logs", "a.js", withCode("console.log(cart);"), "Remove debug logs"],
  ["a Ruby test", "spec/cart_spec.rb", withCode("puts page.body")],
  ["a feature that is about logs", "a.js", withCode("console.log(cart);"), "Add a button to export logs"],
  ["a project's own package", "packages/node_modules/cart/a.js", withCode("console.log(cart);")],
  ["Dart", "lib/cart.dart", "+print(cart);"],
];

const DELIBERATE: Case[] = [
  ["a sentence in a new file", "src/cart.ts", '+open();\n+console.log("Sent the order");'],
  ["a label with a capital", "src/cart.cs", withCode('Console.WriteLine($"Created folder: {path}");')],
  ["a value among output", "src/cart.ts", `${REPORT}\n${withCode('console.log("Total price:", total);')}`],
  ["a command by its path", "cmd/shop/list.go", withCode("fmt.Println(name)")],
  ["a command by its code", "shop/list.py", ` import argparse\n${withCode("print(name)")}`],
  ["a result in a language that gives its output so", "src/shell.rs", withCode('println!("{script}");')],
  ["an entry point", "src/shop.rs", ' fn main() {\n+    println!("{total}");\n }'],
  ["a demonstration", "a.py", ' if __name__ == "__main__":\n+    print(total)'],
  ["a failure", "src/cart.ts", withCode('console.log("failed to pay", cart);')],
  ["an error handler", "src/a.js", ' try {} catch (e) {\n+  console.log("paying took long", cart);\n }'],
  ["a styled line", "src/cart.js", "+console.log(chalk.green(total));"],
  ["a logger's own print", "src/cart.js", "+console.log(prefix, ...args);"],
  ["a test that already prints", "tests/test_cart.py", ` print("Paying")\n${withCode('print("Paid", n)')}`],
  ["a switch above", "src/a.js", ' if (!options.verbose) return;\n+console.log("cart", cart);'],
  ["a switch after", "lib/a.rb", "+puts cart.inspect if verbose"],
  ["a switch around a long block", "a.py", ` if DEBUG:\n${"     run()\n".repeat(60)}+    print(cart)`],
  ["a linter's excuse", "src/a.js", alone("console.log(cart); // eslint-disable-line no-console")],
  ["a reworded print", "a.py", ' def pay():\n-  print("Paying")\n+  print("Paying the bill")'],
  ["last words", "a.py", ' def pay():\n+  print("The cart is empty")\n+  sys.exit(1)'],
  [
    "a reason to return",
    "a.js",
    ' open();\n+if (!id) {\n+  console.log("nothing is left to pay for");\n+  return;',
  ],
  ["all that a branch does", "a.js", ' if (isPaid) {\n+  console.log("The bill was paid");\n }'],
  ["all that a callback does", "a.js", alone('socket.on("close", () => console.log("Closed"));')],
  [
    "a line that opens as the file's others do",
    "src/a.js",
    ` console.log("cart: open");\n${withCode('console.log("cart: is now paid for", id);')}`,
  ],
  ["an installed package", "web/node_modules/cart/a.js", withCode("console.log(cart);")],
  ["a heading in a script", "release.sh", '+echo ">>> Packages built:"'],
  [
    "a test inside a module",
    "src/cart.rs",
    ' mod tests {\n     fn pays() {\n+        pay();\n+        println!("cart: {cart:?}");\n         check();',
  ],
  ["a dumper's own dump", "src/Out.php", " <?php\n function dumpValue($value) {\n+  var_dump($value);"],
  ["Qt's logger", "src/cart.cpp", ' void pay() {\n+  qDebug() << name << "was paid";'],
  ["an expectation about the log", "tests/CartTest.php", " <?php\n+Log::shouldHaveReceived('debug');"],
  ["a setting named DEBUG", "install.sh", '+echo "DEBUG=False"'],
  ["the text of a template", "cart.php", " <p>\n+console.log(cart);\n </p>"],
  ["a constant", "shop/cart.py", "+print(self.WELCOME)"],
  ["a sample that a test runs", "tests/samples/cart/main.js", "+console.log(cart);"],
  [
    "a tagged line that comes with code",
    "src/Cart.tsx",
    withCode('console.log("[Cart] Saved the order:", id);'),
  ],
  ["a template", "src/a.py", withCode('print(f"Paid for {count} items")')],
  ["a revert", "src/cart.js", "+console.log(cart);", 'Revert "Tidy the cart"'],
  ["logging that the subject names", "src/cart.js", '+console.log("order", id);', "Log the order's id"],
  [
    "logging that the body names",
    "a.js",
    "+console.log(cart);",
    "Fix totals\n\n- Add debug logs to the cart",
  ],
  ["an update of a copied library", "lib/money/show.py", "+print(amount)", "Bump money from 1.2 to 1.3"],
  ["a rule across the page", "shop/cart.py", '+print("\\n" + "=" * 60)'],
  ["a Dart script", "scripts/release.dart", "+print('$file: $version');"],
  ["a logger", "src/a.rs", '+info!("cart {:?}", cart);'],
];

for (const [cases, count] of [[DEBUGGING, 1], [DELIBERATE, 0]] as const) {
  Deno.test(`a print is weighed as ${count ? "debugging" : "deliberate"}`, async () => {
    for (const [what, path, hunk, message = ""] of cases) {
      const found = await findLeftovers(changeOf({ [path]: hunk.split("\n") }), { said: describe(message) });
      assert.equal(found.length, count, what);
    }
  });
}

Deno.test("a print is weighed by whether the files beside it print", async () => {
  async function isFound(print: string, neighbours: string[]) {
    const tracked = Object.fromEntries(neighbours.map((text, index) => [`shop/n${index}.py`, text]));
    const { change, view } = editsOf(tracked, { "shop/cart.py": `pay()\n${print}\n` });
    return (await findLeftovers(change, { view })).length > 0;
  }
  const [prints, silent] = ['print("Paid the bill")\n', "pay()\n"];
  assert.equal(await isFound('print("Cart:", items)', [silent, silent, silent]), true);
  assert.equal(await isFound('print("Cart:", items)', [silent, silent, prints]), false);
  assert.equal(await isFound('print("the cart is paid")', [silent, silent, prints]), true);
  assert.equal(await isFound('print("the cart is paid")', [silent, prints, prints]), false);
});
