import shaderkiln from "shaderkiln/vite";
import { defineConfig } from "vite";
import { createPagesPlugin } from "./pages.ts";

export default defineConfig({
  // Relative URLs let the build be served from any directory of a static server.
  base: "./",
  // The editor shows the runtime's reports to its user, so the build keeps their text.
  define: { "process.env.NODE_ENV": JSON.stringify("development") },
  // shaderkiln.config.json raises the cost cap so that the gallery's car paint is not simplified.
  plugins: [shaderkiln(), createPagesPlugin(import.meta.dirname)],
});
