// Starts `agentic-guard lsp`. All else is the server's work.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { findServer } = require("./program");

const NAME = "agentic-guard";
const SETTING = `${NAME}.path`;

let client;
let queue = Promise.resolve();

function activate(context) {
  const output = vscode.window.createOutputChannel(NAME, { log: true });
  // One at a time, so that two quick changes of the setting leave one server.
  const restart = () => (queue = queue.then(stop).then(() => start(output)).catch((error) => report(error, restart)));
  context.subscriptions.push(
    output,
    vscode.commands.registerCommand(`${NAME}.restart`, restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration(SETTING) && restart()),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
  );
  return restart();
}

async function start(output) {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  const setting = vscode.workspace.getConfiguration().get(SETTING) ?? "";
  const server = await findServer(setting, { folder, isTrusted: vscode.workspace.isTrusted });
  client = new LanguageClient(
    NAME,
    NAME,
    server,
    {
      // The server asks for notebooks itself.
      documentSelector: [
        { scheme: "file", language: "python" },
        { scheme: "vscode-notebook-cell", language: "python" },
      ],
      outputChannel: output,
      middleware: {
        // A fix comes with lines of code for the app, which a pop-up runs together. The log has them whole.
        async executeCommand(name, args, next) {
          if (await next(name, args)) output.show(true);
        },
      },
    },
  );
  await client.start();
}

async function stop() {
  const running = client;
  client = undefined;
  if (running?.isRunning()) await running.dispose();
}

function report(error, restart) {
  const choices = {
    "Set the path": () => vscode.commands.executeCommand("workbench.action.openSettings", SETTING),
    "Try again": restart,
  };
  vscode.window.showErrorMessage(error.message, ...Object.keys(choices)).then((choice) => choices[choice]?.());
}

module.exports = { activate, deactivate: () => queue.then(stop) };
