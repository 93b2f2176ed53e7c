import { expect, test } from "vitest";
import { box, group, mesh, perspectiveCamera } from "../../renderer/index.ts";
import { expectNear } from "../support/vectors.ts";
import { createUnlitMaterial } from "./test-materials.ts";
import { renderHdrFrame } from "./test-view.ts";

const CAMERA_POSITION = [1, 2, 4];

function renderWithCamera(camera) {
  const cube = mesh(box(), createUnlitMaterial("in.normal * 0.5 + 0.5"), { position: [0.7, 0, 0] });
  return renderHdrFrame([cube], { camera });
}

test.each([
  ["mirrors", [-1, 1, 1]],
  ["stretches", [4, 1, 0.5]],
])(
  "a camera under a parent that %s renders the same image as an unparented one",
  async (_, scale) => {
    const parented = perspectiveCamera({
      position: CAMERA_POSITION.map((component, index) => component / scale[index]),
    });
    group({ scale }).add(parented);
    parented.lookAt(0, 0, 0);
    const reference = await renderWithCamera(
      perspectiveCamera({ position: CAMERA_POSITION, lookAt: [0, 0, 0] }),
    );
    expect(reference(20)).toEqual([0.5, 0.5, 1]);
    expectNear((await renderWithCamera(parented)).all().flat(), reference.all().flat());
  },
);
