/** Stores all joint matrices in one buffer, so skinned meshes of one geometry share a draw call. */

import { JOINTS_BINDING } from "../../runtime/meshes/joints.ts";
import { skinnedMesh } from "../../runtime/meshes/skinned.ts";
import type { Entity } from "../draw/entities.ts";
import { MATRIX_FLOATS } from "../tree/matrix.ts";
import { SkinnedMesh } from "../tree/skinned-mesh.ts";
import { VERTEX } from "../view/bindings.ts";
import type { Extension, ExtensionHooks, Stage } from "../view/extension.ts";
import { setWords, WordBuffer } from "../view/word-buffer.ts";

/** Enables `skinnedMesh()` nodes in a view. */
export function skinning(): Extension {
  return {
    name: "skinning",
    bindings: [
      { binding: JOINTS_BINDING, visibility: VERTEX, buffer: { type: "read-only-storage" } },
    ],
    meshes: [skinnedMesh],
    install: installSkinning,
  };
}

function installSkinning({ device, resources, bindings, entities }: Stage): ExtensionHooks {
  const joints = new WordBuffer(resources, GPUBufferUsage.STORAGE);
  /** For each mesh, the `updatePose()` revision at which its matrices were last written. */
  const skins = new Map<SkinnedMesh, { revision: number }>();
  bindings.set(JOINTS_BINDING, { buffer: joints.buffer });
  return {
    entered(node) {
      if (node instanceof SkinnedMesh) skins.set(node, { revision: -1 });
    },
    left: (node) => skins.delete(node as SkinnedMesh),
    update() {
      let jointCount = 0;
      skins.forEach((written, mesh) => {
        const entity = entities.getEntity(mesh)!;
        const firstJoint = jointCount;
        jointCount += mesh.joints.length;
        if (!mesh.shown) {
          written.revision = -1;
          return;
        }
        const revision = mesh.updatePose();
        if (revision === written.revision && firstJoint === entity.firstJoint) return;
        written.revision = revision;
        for (let pass: Entity | undefined = entity; pass; pass = pass.next)
          pass.firstJoint = firstJoint;
        if (joints.reserve(jointCount * MATRIX_FLOATS))
          bindings.set(JOINTS_BINDING, { buffer: joints.buffer });
        setWords(joints, firstJoint * MATRIX_FLOATS, mesh.palette);
        entities.changed(mesh);
      });
      joints.upload(device.queue);
    },
  };
}
