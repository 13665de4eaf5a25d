const assert = require("node:assert/strict");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { test } = require("node:test");
const { findServer } = require("../src/program");

/** A workspace with a program at bin/agentic-guard, and a PATH that has none. */
function workspace(t, { script = 'touch "$0.ran"', isTrusted = true } = {}) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "a folder $& "));
  const program = path.join(folder, "bin/agentic-guard");
  fs.mkdirSync(path.dirname(program));
  fs.writeFileSync(program, `#!/bin/sh\nPATH=/usr/bin:/bin\n${script}\n`, { mode: 0o755 });
  const before = process.env.PATH;
  process.env.PATH = folder;
  t.after(() => {
    process.env.PATH = before;
    fs.rmSync(folder, { recursive: true });
  });
  return { folder, isTrusted, program };
}

test("with no setting, the program on PATH is taken", async (t) => {
  const here = workspace(t);
  process.env.PATH = path.dirname(here.program);
  assert.deepEqual(await findServer("", here), { command: here.program, args: ["lsp"], options: { cwd: here.folder } });
});

for (const setting of ["bin/agentic-guard", " ./bin/agentic-guard ", "${workspaceFolder}/bin/agentic-guard"]) {
  test(`"${setting}" starts from the workspace folder`, async (t) => {
    const here = workspace(t);
    assert.equal((await findServer(setting, here)).command, here.program);
  });

  test(`"${setting}" runs nothing in an untrusted workspace`, async (t) => {
    const here = workspace(t, { isTrusted: false });
    await assert.rejects(findServer(setting, here), /not trusted/);
    assert.ok(!fs.existsSync(`${here.program}.ran`));
  });
}

test("a full path serves an untrusted workspace, and starts outside it", async (t) => {
  const here = workspace(t, { isTrusted: false });
  assert.equal((await findServer(here.program, here)).options.cwd, os.homedir());
  assert.ok(fs.existsSync(`${here.program}.ran`));
});

test("a wrong setting is named, and PATH is not tried in its place", async (t) => {
  const here = workspace(t);
  process.env.PATH = path.dirname(here.program);
  await assert.rejects(findServer("no/such", here), /agentic-guard\.path names no program: .*no.such/);
});

test("where nothing is installed, the message says how to install it", async (t) => {
  await assert.rejects(findServer("", workspace(t)), /not on PATH.*pip install "path\/to\/clone\[lsp\]".*git\+/);
});

test("a program without the server is quoted", async (t) => {
  const here = workspace(t, { script: "printf 'Usage\\n│ No such command.   │\\n╰───╯\\n' >&2; exit 2" });
  await assert.rejects(findServer(here.program, here), /It said: No such command\. Install it/);
});
