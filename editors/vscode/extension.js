const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

exports.activate = (context) => {
  const server = { command: workspace.getConfiguration("tardygrada").get("path"), args: ["lsp"] };
  const client = new LanguageClient("tardygrada", "Tardygrada", server, {
    documentSelector: [{ language: "tardygrada" }],
  });
  context.subscriptions.push(client);
  return client.start();
};
