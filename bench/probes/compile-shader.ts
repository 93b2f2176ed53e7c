import { compileShader } from "shaderkiln/compiler";
import { reportDuration } from "../support/probe.ts";

await reportDuration((sources: string[]) => {
  for (const source of sources) compileShader(source, { targets: ["desktop"] });
});
