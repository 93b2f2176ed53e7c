import { createRuntime, requestDevice } from "shaderkiln/runtime";
import { mesh, perspectiveCamera, renderTree, sphere } from "shaderkiln/scene";
import jade from "./jade.material.json";

const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const message = document.querySelector("p") as HTMLParagraphElement;

async function startGame(): Promise<void> {
  const runtime = createRuntime(await requestDevice());

  const pot = mesh(sphere(), jade);
  const view = renderTree(runtime, canvas, {
    camera: perspectiveCamera({ position: [0, 0.4, 1.8], lookAt: [0, 0, 0] }),
    background: "#14161c",
  });
  view.root.add(pot);

  // Builds every pipeline up front, so that none is compiled during rendering.
  await runtime.prewarm({
    onProgress: ({ fraction }) => {
      message.textContent = `Loading… ${Math.round(fraction * 100)}%`;
    },
  });
  message.remove();

  requestAnimationFrame(function renderFrame(milliseconds) {
    const time = milliseconds / 1000;
    pot.setRotation(0, time * 0.3, 0);
    jade.set({ heat: 1.5 + Math.sin(time * 2) }); // Typed from the shader's header.
    view.resize(canvas.clientWidth * devicePixelRatio, canvas.clientHeight * devicePixelRatio);
    view.render(time);
    requestAnimationFrame(renderFrame);
  });
}

startGame().catch((error: Error) => {
  message.textContent = error.message;
  console.error(error);
});
