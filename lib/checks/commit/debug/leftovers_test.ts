import assert from "assert";
import type { Change } from "../../../change/change.ts";
import { describe } from "../../../change/description.ts";
import { changeOf } from "../../../../tests/support/change.ts";
import { findLeftovers } from "./leftovers.ts";

const OPENS = "<".repeat(7);
const CLOSES = ">".repeat(7);
const CONFLICT = [`${OPENS} HEAD`, "a", "=======", "b", `${CLOSES} topic`];

const find = (change: Change) => findLeftovers(change, { honourMarks: true });
const numbers = async (change: Change) => (await find(change)).map((finding) => finding.location?.line);
const adding = (path: string, lines: string[]) =>
  changeOf({ [path]: [...path.endsWith(".php") ? ["<?php"] : [], ...lines].map((line) => `+${line}`) });
const pathFor = (name: string) => name.includes(".") ? name : `src/shop.${name}`;

/** A hunk from the middle of a file. */
function midFile(path: string, lines: string[], heading = ""): Change {
  return changeOf({ [path]: lines }).map((file) => ({
    ...file,
    hunks: file.hunks.map((hunk) => ({ ...hunk, newStart: 101, heading })),
  }));
}

/** By a word of the reason, then by extension or path. */
const FOUND: Record<string, Record<string, string[]>> = {
  "debugger statement": {
    ts: ["debugger;", "if (id === 4) debugger", "await page.pause();"],
    py: ["import pdb; pdb.set_trace()", "breakpoint()", '__import__("ipdb").set_trace()'],
    go: ["runtime.Breakpoint()"],
    rs: ["unsafe { std::intrinsics::breakpoint() };"],
    rb: ["binding.pry", "require 'byebug'; byebug"],
    erb: ["<% binding.pry %>", "<p>It's <%= byebug %></p>"],
    haml: ["- binding.pry"],
    "src/logging.py": ["breakpoint()"],
    php: ["xdebug_break();"],
    c: ["__debugbreak();"],
    cs: ["Debugger.Break();"],
    swift: ["raise(SIGTRAP)"],
  },
  "debugging call": {
    ts: ["screen.debug();"],
    py: ["ic(total)", "dump(total, cart)"],
    ex: ["cart |> IO.inspect()"],
    go: ["spew.Dump(cart)"],
    rs: ["let n = dbg!(parse(text));"],
    java: ["Thread.dumpStack();"],
    rb: ["pp cart", "p(total)"],
    php: ["dd($x);", "var_dump($cart); die;", "print_r($cart);"],
    swift: ["dump(cart)"],
    twig: ["{{ dump(cart) }}"],
  },
  "debugging print": {
    "src/cli/main.ts": [
      'console.log("HERE");',
      "console.log('got here 2')",
      'console.log(\n  "DEBUG cart",\n  cart,\n);',
    ],
    ts: ['console.log("in handleSubmit");', 'logger.info("asdf");', "const ticks = /`/;console.log('here')"],
    py: ['print("DEBUG:", x)', 'print(f"{x=}")', "print(report)  # debug", 'logger.error("HERE %s", x)'],
    "main.go": ['fmt.Println(">>>> x", x)'],
    "src/main.rs": ['eprintln!("here");', 'println!(">>> {:?}", x);'],
    js: ['/* eslint-disable no-explicit-any */\nconsole.log("HERE");'],
    kt: [
      'println("here 1")',
      'Log.d("Cart", "here")',
      'Log.e("AAAA", "why is it null")',
      'logger.info("HERE")',
      'cart.also { println("here") }',
    ],
    rb: ['puts "HERE"', 'Rails.logger.info "got here"'],
    php: ["die('here');", "Log::info('got here');"],
    cpp: [
      'std::cout << "XXX" << n;',
      'LOG(INFO) << "HERE";',
      "std::cout << __LINE__ << std::endl;",
      'qDebug() << "here";',
      'printf("%s:%d\\n", __FILE__, __LINE__);',
    ],
    cs: ['Console.WriteLine($"DEBUG {id}");', '_logger.LogInformation("HERE");'],
    swift: ['debugPrint("HERE")', 'let _ = print("HERE")'],
    sh: ['echo "DEBUG: $PATH" >&2', "echo HERE", "echo got here", '[ -n "$x" ] && echo "HERE"'],
  },
  "print was added": {
    ts: [
      'console.log("cart", cart);',
      "console.log({ cart });",
      'console.log("got cart:", cart);',
      'console.log("step 1");',
      "console.log(cart);",
    ],
    py: ['print(f"total: {total}")', "print(type(cart))"],
    go: ['fmt.Printf("%+v\\n", cart)'],
    rs: ['println!("{:?}", cart);'],
    "src/main/java/Shop.java": ['System.out.println("cart = " + cart);'],
  },
  "focused": {
    ts: [
      'it.only("pays", () => {',
      "fdescribe('cart', () => {",
      "Deno.test({ only: true })",
      "export default {\n  solo: true,",
      'Deno.test({\n  name: "pays",\n  only: true,',
    ],
    "tests/samples/a.js": ['it.only("pays", () => {'],
    js: [
      'test.describe.serial.only("pays", pays);',
      'withCart.only("pays", async () => {',
      "fit.each(CARTS)(",
    ],
    swift: ['fit("pays") {'],
    groovy: ["@IgnoreRest"],
    exs: ["@tag :focus"],
    go: ['FIt("pays", func() {', 'It("pays", Focus, func() {'],
    rb: ['fit "pays" do', 'it "pays", :focus do', "fit { pay }", "focus def test_pays"],
  },
  "commented-out": {
    ts: [
      "// if (cart.empty) {\n//   return 0;\n// }\n//\n// const n = 1;\n// pay(n);\n// close();",
    ],
    py: ["# for item in cart:\n#     pay(item)\n\n# assert cart.total == 0\n# send()\n# close()"],
    cpp: ["// open();\n// std::vector<int> ids = load();\n// i++;\n// pay(ids);\n// close();"],
    cs: ["#if false"],
    c: ["#if 0\npay(cart);\n#endif"],
  },
  "note": {
    ts: ["// TODO: remove before merge", "return true; // NOCOMMIT", "// XXX temp hack, delete me"],
    py: ["# DO NOT COMMIT", "# XXX remove this debugging"],
  },
};

for (const [reason, byName] of Object.entries(FOUND)) {
  Deno.test(`findLeftovers reports once, with LF or CRLF: ${reason}`, async () => {
    for (const [name, samples] of Object.entries(byName)) {
      for (const sample of samples) {
        for (const ending of ["", "\r"]) {
          const found = await find(adding(pathFor(name), sample.split("\n").map((line) => line + ending)));
          assert.deepEqual(found.map((finding) => finding.reason.includes(reason)), [true], sample);
        }
      }
    }
  });
}

const QUIET: Record<string, Record<string, string[]>> = {
  "strings": {
    ts: [
      'const a = "debugger;";',
      "const a = `\ndebugger;\n// pay(cart);\n`;",
      'const a = "\\"; debugger;";',
    ],
    py: ['"""Use it so:\n\nbreakpoint()\n"""'],
    go: ['a := `\nfmt.Println("here")\n`'],
    rs: ['let a = r#"\n"dbg!(x)"\ndbg!(x);\n"#;'],
    rb: ["a = <<~TEXT\n  binding.pry\nTEXT"],
    php: ["$a = <<<'TEXT'\ndd($x);\nTEXT;"],
    cpp: ['auto a = R"x(\nputs("here");\n)x";'],
    sh: ['cat <<EOF\necho "here"\nEOF', 'echo "DEBUG=1" >> .env'],
  },
  "comments that explain": {
    ts: [
      "// Never call console.log('here') or debugger; in this file",
      "/**\n * pay(cart);\n */",
      "// Usage:\n//   pay(cart);",
      "// pay(cart, coupon)\nfunction pay(cart, coupon) {",
      "// O(n)",
      "{/* The list of <Item> rows */}",
      '// The button says "delete me"',
      "// TODO: remove when the old client is gone",
      "// Do not commit the transaction yet",
      "// TEMP: until the old client is gone",
      "// TODO: remove before release 3",
    ],
    rs: ["/// dbg!(cart);", "/*!\nPays for a cart.\n\npay(cart);\n*/", "//! let n = pay(cart);"],
    erb: ["<%# binding.pry %>", "<p>Open the debugger</p>"],
    cs: ['// <copyright file="Shop.cs" company="Shop">'],
    py: ["# name() is not reliable (it can be empty)", "# type: ignore[misc]"],
  },
  "real output": {
    ts: [
      "console.log(`Listening on ${port}`);",
      "console.log(message);",
      'console.log("Here is your order");',
      'query.only("name");',
      'console.error("cart", cart);',
      "function printCart(cart) {\n  console.log(cart);\n}",
    ],
    "bin/shop.ts": ["console.log(cart);"],
    go: ['log.Printf("[DEBUG] paid %d", n)', 'fmt.Println("Paid for the order")'],
    php: ["$text = print_r($cart, true);", "$yaml->dump($cart);", "function dump($cart) {"],
    py: ['logger.trace("DEBUG: paid")'],
    java: ['log.debug("cart {}", cart);', 'Log.d(TAG, "Paid for the cart");'],
    sh: ["echo Here is your order", '[ -f "$x" ] && echo "Found $x"'],
    rb: ["p = Point.new"],
  },
  "debugging as a feature": {
    ts: [
      'if (process.env.DEBUG) console.log("DEBUG", x);',
      "debugger; // eslint-disable-line no-debugger",
      "// eslint-disable-next-line no-debugger\ndebugger;",
    ],
    "src/logger.js": ['console.log("DEBUG:", x);'],
    py: ['if args.verbose:\n    print("DEBUG:", x)'],
    c: ['#ifdef DEBUG\nputs("here");\n#endif'],
    sh: ["#!/bin/sh\nset -x"],
  },
  "commented-out code that is short, explained or only a print": {
    ts: [
      "// pay(cart);",
      "// TODO: once the bank is ready\n// open();\n// pay(cart);\n// send();\n// wait();\n// close();",
      "// The old client would do it so\n// open();\n// pay(cart);\n// send();\n// wait();\n// close();",
      "/*\npay(a);\npay(b);\npay(c);\npay(d);\npay(e);\n*/",
      "// console.log(a);\n// console.log(b);\n// console.log(c);\n// console.log(d);\n// console.log(e);",
    ],
  },
  "markup and warnings that look like debugging": {
    rb: ['p(class: "total") { total }', 'p class: "total"', "p do", "p(title: name) do"],
    js: ['console.trace("A price must be a number, not text", price);'],
    sh: ['echo "🐛 Fixes"'],
  },
  "ordinary notes and serializers": {
    go: ["// TODO: remove this", "// abort runs after the delete statements, but before commit"],
    py: ["dump(cart, file)", "# DEBUG: the lowest level"],
  },
  "docs, examples and generated files": {
    "README.md": ["debugger;"],
    "examples/shop.js": ["debugger;"],
    "dist/shop.js": ["debugger;"],
    "testdata/shop.js": ["debugger;"],
  },
  "marks that are no conflict": {
    "guide.rst": [`Title\n=======\n${CLOSES}`],
    "guide.md": [["```", ...CONFLICT, "```"].join("\n")],
    "merge_test.py": [['SAMPLE = """', ...CONFLICT, '"""'].join("\n")],
    "prompt.txt": [`${OPENS} SEARCH\n${CLOSES} REPLACE`],
  },
};

for (const [what, byName] of Object.entries(QUIET)) {
  Deno.test(`findLeftovers leaves alone ${what}`, async () => {
    for (const [name, samples] of Object.entries(byName)) {
      for (const sample of samples) {
        assert.deepEqual(await find(adding(pathFor(name), sample.split("\n"))), [], sample);
      }
    }
  });
}

Deno.test("findLeftovers names the line and quotes it whole", async () => {
  assert.deepEqual(await find(midFile("a.js", [" a();", "-b();", "+  debugger; // why?"])), [{
    reason: "a debugger statement was added",
    cure: "remove it",
    location: { path: "a.js", line: 102 },
    quote: "  debugger; // why?",
  }]);
});

Deno.test("findLeftovers reports each conflict once, in any text file", async () => {
  for (const path of ["a.ts", "README.md", "package-lock.json", "examples/a.py", "a_test.go"]) {
    assert.deepEqual(
      await numbers(adding(path, [...CONFLICT, ...CONFLICT, `${CLOSES} stray`])),
      [1, 6, 11],
      path,
    );
  }
});

Deno.test("findLeftovers resumes after a string ends", async () => {
  assert.deepEqual(await numbers(adding("a.rb", ["a = <<~TEXT", "byebug", "TEXT", "byebug"])), [4]);
  assert.deepEqual(await numbers(adding("a.rs", ["fn a<'a>(c: char) { c == '\"';", "dbg!(c);"])), [2]);
});

Deno.test("findLeftovers sees that a hunk starts inside a string or comment", async () => {
  assert.deepEqual(await numbers(midFile("a.py", [" So:", "+breakpoint()", ' """', "+breakpoint()"])), [104]);
  assert.deepEqual(await numbers(midFile("a.py", [" def a():", "+  breakpoint()", '   b = """'])), [102]);
  assert.deepEqual(await numbers(midFile("a.js", [" a", "+debugger;", " `;", "+debugger;"])), [104]);
  assert.deepEqual(await numbers(midFile("a.rb", [" a", "+byebug", " TEXT", "+byebug"])), [104]);
  assert.deepEqual(await numbers(midFile("a.js", [" //   open();", "+//   pay(cart);"])), []);
});

Deno.test("findLeftovers does not take code for the end of a string or comment", async () => {
  assert.deepEqual(await numbers(midFile("a.rb", ["+byebug", " def limit", "   MOST_ITEMS", " end"])), [101]);
  assert.deepEqual(await numbers(midFile("a.js", ["+debugger;", " const star = /\\*/"])), [101]);
  assert.deepEqual(await numbers(midFile("a.js", ["  * ```", "  */", "+debugger;"])), [103]);
  assert.deepEqual(await numbers(midFile("a.js", ["   `('pays', () => {", "+debugger;"])), [102]);
  assert.deepEqual(await numbers(midFile("a.rs", [" #[derive(Debug)]", "+  dbg!(a);"])), [102]);
});

Deno.test("findLeftovers takes the function's name from the hunk's heading", async () => {
  const lines = ["   a()", "+  print(cart)"];
  assert.deepEqual(await numbers(midFile("a.py", lines, "def pay(cart):")), [102]);
  assert.deepEqual(await numbers(midFile("a.py", lines, "def show(cart):")), []);
});

Deno.test("findLeftovers reports running code that is commented out, unless something says why", async () => {
  const lines = ["-pay(cart);", "+// pay(cart);"];
  assert.deepEqual(await numbers(changeOf({ "a.js": lines })), [1]);
  assert.deepEqual(await numbers(changeOf({ "a.jsx": ["-<Foo bar={1} />", "+{/* <Foo bar={1} /> */}"] })), [
    1,
  ]);
  assert.deepEqual(await find(changeOf({ "a.js": ["+// This takes the money twice", ...lines] })), []);
  assert.deepEqual(
    await findLeftovers(changeOf({ "a.js": lines }), { said: describe("Disable payments") }),
    [],
  );
  assert.deepEqual(await find(changeOf({ "a.js": ['-import a from "a";', '+// import a from "a";'] })), []);
  assert.deepEqual(await numbers(changeOf({ "a.js": [" // refund(cart);", " run();", ...lines] })), [3]);
  assert.deepEqual(
    await find(changeOf({ "a.js": [...Array(10).fill(" // refund(cart);"), " run();", ...lines] })),
    [],
  );
  for (const remark of ["This does not work.", "https://example.com/issues/7"]) {
    assert.deepEqual(await find(changeOf({ "a.js": [`+// ${remark}`, ...lines] })), [], remark);
  }
  const among = (count: number) =>
    changeOf({
      "a.js": lines,
      ...Object.fromEntries([..."bcdef".slice(0, count)].map((name) => [name, ["+x"]])),
    });
  assert.deepEqual(await numbers(among(4)), [1]);
  assert.deepEqual(await find(among(5)), []);
});

Deno.test("findLeftovers does not take a step of the program for a note to its author", async () => {
  assert.deepEqual(await find(changeOf({ "a.sh": ["+# Remove empty fields before submitting"] })), []);
});

Deno.test("findLeftovers reports a long new block, even in a file that keeps commented-out code", async () => {
  const block = ["open", "pay", "send", "wait", "close"].map((name) => `+// ${name}(cart);`);
  assert.deepEqual(await numbers(changeOf({ "a.js": [" // refund(cart);", " run();", ...block] })), [3]);
  assert.deepEqual(await find(changeOf({ "a.js": [" run();", ...block.slice(1)] })), []);
});

Deno.test("findLeftovers reports a command that is commented out in place, but not reworded prose", async () => {
  assert.deepEqual(await numbers(changeOf({ "a.sh": ['-rm -r "$OUT"', '+# rm -r "$OUT"'] })), [1]);
  assert.deepEqual(
    await numbers(changeOf({ "a.py": ["-Takes 2 steps to pay", "+# Takes 2 steps to pay"] })),
    [],
  );
});

Deno.test("findLeftovers reports tracing that is added to an existing script", async () => {
  assert.deepEqual(await numbers(midFile("deploy.sh", [" build", "+set -x"])), [102]);
  assert.deepEqual(await numbers(midFile("ci/deploy.sh", [" build", "+set -x"])), []);
});

Deno.test("findLeftovers passes over moved lines, but not further copies", async () => {
  const change = changeOf({
    "a.js": ["-console.log('here')"],
    "b.js": ['+  console.log("here");', '+  console.log("here");'],
  });
  assert.deepEqual(await numbers(change), [2]);
});

Deno.test("findLeftovers reports a focus that moves to another test", async () => {
  const focus = (sign: string) => [" export default {", `${sign}  only: true,`];
  assert.deepEqual(await numbers(changeOf({ "a.js": focus("-"), "b.js": focus("+") })), [2]);
});

Deno.test("findLeftovers honours allow marks only when asked to", async () => {
  const change = adding("a.js", ["debugger; // jevet: allow"]);
  assert.deepEqual(await find(change), []);
  assert.equal((await findLeftovers(change, { honourMarks: false })).length, 1);
});

Deno.test("findLeftovers reads on past a huge line", async () => {
  const huge = '// console.log("\\'.repeat(600_000);
  assert.deepEqual(await numbers(adding("a.ts", [huge, "debugger;"])), [2]);
});
