/** Compares three.js frame times for an imported material and the same shader written in TSL. */

import type { FrameTimes } from "../pages/three-material.ts";
import { openBrowser } from "../support/browser.ts";
import type { Comparison } from "../support/comparison.ts";
import { compileFamily } from "../support/compiled.ts";

const SHADER = `//! bounds: 0.2
//! param tint: color = (1, 1, 1)
//! param stripes: f32 = 8
//! param sway: f32 = 0.1
fn vertex(in: VertexInput) -> vec3f {
  return vec3f(sin(in.time + in.objectPos.y * 3) * params.sway, 0, 0);
}
fn surface(in: SurfaceInput) -> SurfaceOutput {
  var s = surface_default();
  let band = smoothstep(-0.3, 0.3, sin(in.uv.x * params.stripes + in.time));
  s.baseColor = params.tint * mix(0.2, 1, band);
  s.roughness = mix(0.8, 0.3, band);
  s.emission = params.tint * fresnel(in.normal, in.viewDir, 3);
  return s;
}`;

/** A hardware GPU needs far more pixels than a software GPU to become fill-rate bound. */
const FILL_RESOLUTION = process.env.BENCH_HOST === "dawn" ? 8192 : 512;

const SCENES = [
  {
    label: "1,000 small meshes in 50 materials",
    meshCount: 1000,
    materialCount: 50,
    resolution: 64,
    radius: 0.03,
  },
  {
    label: `4 meshes that fill ${FILL_RESOLUTION} by ${FILL_RESOLUTION} pixels`,
    meshCount: 4,
    materialCount: 4,
    resolution: FILL_RESOLUTION,
    radius: 0.8,
  },
];

export async function* runSuite(): AsyncIterable<Comparison> {
  const { record } = compileFamily(SHADER);
  const browser = await openBrowser();
  try {
    for (const scene of SCENES) {
      const times = await browser.call<FrameTimes>("three-material", "measureFrames", {
        ...scene,
        record,
      });
      for (const [metric, { imported, tsl }] of Object.entries(times)) {
        yield {
          label: `${scene.label}, with shadows: ${metric}`,
          measured: imported,
          unit: "ms",
          baseline: { name: "TSL", value: tsl },
          ...(metric === "frame time" && { goal: { maxRatio: 1.1 } }),
        };
      }
    }
  } finally {
    await browser.close();
  }
}
