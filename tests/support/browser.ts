import { type Browser, chromium } from "playwright-core";
import { findChromium } from "./chromium.ts";

/** Chromium flags for software WebGPU. With only the first, presenting to a canvas fails. */
const SOFTWARE_WEBGPU_FLAGS = [
  "--enable-unsafe-webgpu",
  "--use-webgpu-adapter=swiftshader",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
];

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: findChromium(),
    args: [...SOFTWARE_WEBGPU_FLAGS, "--disable-background-networking"],
  });
}
