/** Defines the subcommands and their flags. Handlers are imported lazily to keep startup fast. */

import { cac } from "cac";
import manifest from "../../package.json" with { type: "json" };
import {
  getSystemErrorMessage,
  isSystemError,
  UserError,
} from "../../project/file-system/user-error.ts";
import {
  type CliFlags,
  EXIT_CODES,
  type ExitCode,
  getStringArgument,
  resolveExistingDirectory,
  UsageError,
} from "./arguments.ts";

const cli = cac("shaderkiln").version(manifest.version).help();

/** Defines a command that compiles, with the flags that override the config file's options. */
function defineCompileCommand(usage: string, description: string): ReturnType<typeof cli.command> {
  return cli
    .command(usage, description)
    .option("--target <target>", "Apply the cost caps of web, mobile or desktop; can be repeated")
    .option("--profile <profile>", "Compile for a standard or an hd renderer")
    .option("--raw", "Allow `kind: raw` and `kind: pass` files");
}

defineCompileCommand(
  "check [...paths]",
  "Check shaders, materials and scenes, or directories of them",
)
  .option("--json", "Print { ok, diagnostics }")
  .option("--rate", "Print the fraction of shaders that compile, and a count of each error code")
  .action(async (paths: unknown[], flags: CliFlags) => {
    const { runCheckCommand } = await import("./check.ts");
    return runCheckCommand([...paths, ...flags["--"]].map(getStringArgument), flags);
  });

defineCompileCommand(
  "types [dir]",
  "Write a type file beside each shader, material and scene",
).action(async (directory: unknown, flags: CliFlags) => {
  const { runTypesCommand } = await import("./types.ts");
  return runTypesCommand(getStringArgument(directory ?? "."), flags);
});

defineCompileCommand(
  "export [dir]",
  "Write a pack that `loadPack` reads, for use without a bundler",
)
  .option("--out <dir>", "The directory to write `shader-pack` into")
  .option("--no-cache", "Neither read nor write the cache")
  .action(async (directory: unknown, flags: CliFlags) => {
    const { runExportCommand } = await import("./export.ts");
    return runExportCommand(getStringArgument(directory ?? "."), flags);
  });

cli
  .command("explain [code]", "Explain a code or a production build's message, or list all codes")
  .action(async (code) => {
    const { runExplainCommand } = await import("./explain.ts");
    return runExplainCommand(code === undefined ? undefined : getStringArgument(code));
  });

cli.command("init [dir]", "Set up a Vite project with a lit scene").action(async (directory) => {
  const { runInitCommand } = await import("./init.ts");
  return runInitCommand(getStringArgument(directory ?? "."));
});

function defineToolCommand(usage: string, description: string): ReturnType<typeof cli.command> {
  return defineCompileCommand(usage, description).option("--json", "Print the result as JSON");
}

const importToolCommands = () => import("./tools.ts");

defineToolCommand("write <path>", "Write the shader on standard input, only if it passes")
  .option("--material <path>", "Also write or update this material")
  .option("--params <json>", "The material's params")
  .option("--dry-run", "Check, and write nothing")
  .action(async (path, flags) =>
    (await importToolCommands()).runWriteCommand(getStringArgument(path), flags),
  );

defineToolCommand(
  "library [section]",
  "Print the models, functions, glsl sheet or examples",
).action(async (section, flags) => (await importToolCommands()).runLibraryCommand(section, flags));

defineToolCommand("measure <path>", "Print the cost of a shader or material").action(
  async (path, flags) =>
    (await importToolCommands()).runMeasureCommand(getStringArgument(path), flags),
);

defineToolCommand("preview <path>", "Draw a contact sheet of a material or shader")
  .option("--shape <shape>", "sphere, cube or plane")
  .option("--strip", "Draw eight frames in a row")
  .option("--out <file>", "The PNG file to write")
  .action(async (path, flags) =>
    (await importToolCommands()).runPreviewCommand(getStringArgument(path), flags),
  );

defineToolCommand("critic <step> [path]", "Run a step of a visual review: plan, capture or round")
  .option("--hd", "plan: add the captures of an HD engine")
  .option("--shape <shape>", "capture: sphere, cube or plane")
  .option("--evidence <dir>", "capture and round: the directory of captures")
  .option("--look <name>", "round: the name of the material or shader")
  .option("--round <n>", "round: the round number")
  .option("--reply <file>", "round: the critic's reply")
  .action(async (step, path, flags) =>
    (await import("./critic.ts")).runCriticCommand(step, path, flags),
  );

defineCompileCommand("mcp [dir]", "Serve write, library, measure and preview over MCP").action(
  async (directory, flags) =>
    (await importToolCommands()).runMcpCommand(
      resolveExistingDirectory(getStringArgument(directory ?? ".")),
      flags,
    ),
);

cli
  .command("lsp", "Serve editors over the Language Server Protocol")
  .option("--stdio", "Communicate over stdin and stdout (the default)")
  .option("--clientProcessId <id>", "Exit when the process with this id exits")
  .action(async () => {
    const { startLanguageServer } = await import("../lsp/server.ts");
    await startLanguageServer();
    return EXIT_CODES.ok;
  });

async function dispatchCommand(): Promise<ExitCode> {
  // The parser recognizes a boolean flag only in camel case. Otherwise it would consume the next
  // argument as the flag's value.
  const argv = process.argv.map((argument) => (argument === "--dry-run" ? "--dryRun" : argument));
  const { args, options } = cli.parse(argv, { run: false });
  if (cli.matchedCommand) return cli.runMatchedCommand();
  if (options.help || options.version) return EXIT_CODES.ok;
  if (args[0] === undefined) {
    cli.outputHelp();
    return EXIT_CODES.usageError;
  }
  const { suggestName } = await import("../../compiler/diagnostics/suggest.ts");
  const names = cli.commands.map(({ name }) => name);
  throw new UsageError(
    `\`${args[0]}\` is not a command`,
    suggestName(args[0], names, "") || undefined,
  );
}

/**
 * Prints `error` and returns the exit code. An unexpected error is an internal bug, and is printed
 * with its stack. It is not rethrown, because Node would also print a line of minified code.
 */
function reportError(error: Error): ExitCode {
  const isUsageError = error instanceof UsageError || error.name === "CACError";
  const isExpected = isUsageError || error instanceof UserError || isSystemError(error);
  console.error(isExpected ? `error: ${error.message}` : error);
  if (error instanceof UserError && cli.options.json) {
    console.log(JSON.stringify({ ok: false, diagnostics: [], error: error.message }, undefined, 2));
  }
  if (!isUsageError) return EXIT_CODES.error;
  console.error(`  hint: ${(error as UsageError).hint ?? "see `shaderkiln --help`"}`);
  return EXIT_CODES.usageError;
}

/** Ignores EPIPE, as a reader such as `head` may close the pipe early. Other errors are fatal. */
function onStdoutError(error: NodeJS.ErrnoException): void {
  if (error.code === "EPIPE") return;
  console.error(`error: cannot write to standard output: ${getSystemErrorMessage(error)}`);
  process.exit(EXIT_CODES.error);
}

export function runCli(): Promise<ExitCode> {
  process.stdout.on("error", onStdoutError);
  return dispatchCommand().catch(reportError);
}
