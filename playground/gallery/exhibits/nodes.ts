/** Creates the scene nodes of an exhibit. Importing the materials adds them to the prewarm. */

import type { Material } from "shaderkiln/runtime";
import { geometry, group, mesh, pointLight, type SceneNode } from "shaderkiln/scene";
import type { Exhibit } from "./exhibits.ts";
import { createBackdrop } from "./staging.ts";

const MATERIAL_MODULES = import.meta.glob<Material>(
  [
    "./materials/*.material.json",
    "../../../fixtures/materials/{decal,fire,matcap,ocean,outlined,potion}.material.json",
    "../../../fixtures/materials/{refractive-water,retro,snow,x-rayed}.material.json",
  ],
  { import: "default", eager: true },
);

const MATERIALS_BY_FILE_NAME = new Map(
  Object.entries(MATERIAL_MODULES).map(([path, material]) => [path.split("/").at(-1), material]),
);

export function createExhibitNode(exhibit: Exhibit): SceneNode {
  const props = [...createBackdrop(exhibit), ...exhibit.props];
  const node = group();
  // Props that share a geometry and a shader are drawn in one call.
  for (const [shape, instances] of Map.groupBy(props, (prop) => prop.shape)) {
    const sharedGeometry = geometry(shape);
    for (const { material, ...options } of instances) {
      node.add(mesh(sharedGeometry, getMaterial(material), options));
    }
  }
  return exhibit.light ? node.add(pointLight(exhibit.light)) : node;
}

function getMaterial(name: string): Material {
  const material = MATERIALS_BY_FILE_NAME.get(`${name}.material.json`);
  if (!material) throw new Error(`\`${name}.material.json\` is not in MATERIAL_MODULES`);
  return material;
}
