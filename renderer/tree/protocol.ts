/** An object is a program if this property is true. Other libraries share the symbol. */
export const SCENE_PROGRAM: unique symbol = /*#__PURE__*/ Symbol.for("vgpu.scene.program");
