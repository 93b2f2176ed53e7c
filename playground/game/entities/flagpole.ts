import type { Vec3 } from "shaderkiln/runtime";
import { cylinder, group, mesh, plane, type SceneNode, sphere } from "shaderkiln/scene";
import banner from "../materials/banner.material.json";
import painted from "../materials/painted.material.json";

const POLE = cylinder({ radius: 0.05, height: 3.6, segments: 6 });
const KNOB = sphere({ radius: 0.11, segments: 8 });
const CLOTH = plane({ width: 1.5, height: 1, segments: 14 });

export function createFlagpole(position: Vec3): SceneNode {
  return group({ position }).add(
    mesh(POLE, painted, { tint: "#f4ead8", position: [0, 1.6, 0] }),
    mesh(KNOB, painted, { tint: "#ffd66b", position: [0, 3.45, 0] }),
    mesh(CLOTH, banner, { position: [0.78, 2.8, 0] }),
  );
}
