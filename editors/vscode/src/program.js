// Finds the `agentic-guard` program, and says what to do where there is none that can serve.

const { execFile } = require("node:child_process");
const os = require("node:os");
const path = require("node:path");
const { promisify } = require("node:util");
const which = require("which");

const INSTALL =
  'Install it from a clone or its git URL: pip install "path/to/clone[lsp]", ' +
  'or pip install "agentic-guard[lsp] @ git+URL". The package of that name on PyPI is another project.';

/** How to start a program that has the language server. Throws an error that is worded for the user. */
async function findServer(setting, { folder, isTrusted }) {
  // A shim of pyenv or mise lets a file in its working directory choose the program.
  const cwd = (isTrusted && folder) || os.homedir();
  const command = await find(setting.trim(), cwd, isTrusted);
  const server = { command, args: ["lsp"], options: { cwd } };
  await tryOut(server);
  return server;
}

async function find(setting, folder, isTrusted) {
  const name = setting.replace(/^~(?=[/\\])/, () => os.homedir()).replace("${workspaceFolder}", ".") || "agentic-guard";
  const isPath = /[/\\]/.test(name);
  // VS Code withholds an untrusted workspace's own setting, but the user's may point into any workspace.
  if (isPath && !path.isAbsolute(name) && !isTrusted) {
    throw new Error(`agentic-guard.path leads into this workspace, which is not trusted: ${setting}`);
  }
  const wanted = isPath ? path.resolve(folder, name) : name;
  const program = await which(wanted, { nothrow: true });
  if (!program) {
    const cause = setting ? `agentic-guard.path names no program: ${wanted}` : "agentic-guard is not on PATH";
    throw new Error(`${cause}. ${INSTALL}`);
  }
  return path.resolve(program);
}

/** With its input closed, a working server ends at once, and any other program says what it lacks. */
async function tryOut({ command, args, options }) {
  try {
    const trial = promisify(execFile)(command, args, { ...options, timeout: 60_000 });
    trial.child.stdin.end();
    await trial;
  } catch (error) {
    // The last line of words, without any box that is drawn around it.
    const said = (error.stderr?.match(/\w.*[^\s│]/g) ?? [error.message]).at(-1);
    const advice = said.includes("pip install") ? "" : ` ${INSTALL}`;
    throw new Error(`${command} could not start the language server. It said: ${said}${advice}`);
  }
}

module.exports = { findServer };
