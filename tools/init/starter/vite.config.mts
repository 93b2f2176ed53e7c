import shaderkiln from "shaderkiln/vite";
import { defineConfig } from "vite";

export default defineConfig({ plugins: [shaderkiln()] });
