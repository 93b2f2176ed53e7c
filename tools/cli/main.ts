#!/usr/bin/env node

import { enableCompileCache } from "node:module";

// Only modules that load after this call are cached, so the commands are imported dynamically.
enableCompileCache();

const { runCli } = await import("./commands.ts");
process.exitCode = await runCli();
