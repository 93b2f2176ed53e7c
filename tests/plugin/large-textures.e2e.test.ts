import { expect, test } from "vitest";
import { BATCH_BYTES } from "../../plugin/asset-queue.ts";
import { createSolidImage } from "../support/images.ts";
import { BUNDLERS, runSuccessfully } from "./support/bundlers.ts";
import { useProjects } from "./support/project.ts";

const createProject = useProjects();
const INDICES = [0, 1, 2];

test.each(BUNDLERS)("$name emits each image of several batches once", async ({ command }) => {
  const project = createProject("game");
  const image = await createSolidImage("lime");
  const images = INDICES.map((index) => Buffer.concat([image, Buffer.alloc(BATCH_BYTES, index)]));
  project.remove("src/worker.js");
  project.write({ "src/main.js": "" });
  for (const index of INDICES) {
    project.write({
      [`src/${index}.png`]: images[index],
      [`src/${index}.material.json`]: {
        shader: "looks/tiled.shader.wgsl",
        params: { face: `${index}.png` },
      },
      "src/main.js": `${project.read("src/main.js")}
        import material${index} from "./${index}.material.json";
        globalThis.texture${index} = [material${index}, new URL("./${index}.png", import.meta.url)];`,
    });
  }
  await runSuccessfully(project, command);

  const largeFiles = Object.values(project.snapshot("dist")).filter(
    (content) => content.length > BATCH_BYTES,
  );
  const imageIndices = largeFiles.map((content) =>
    images.findIndex((bytes) => bytes.toString("latin1") === content),
  );
  expect(imageIndices.sort()).toEqual(INDICES);
});
