/** The binding numbers and the visibility of bind group 1, which a material supplies. */

/** Texture slots use 0 to 5, in declaration order. */
export const SAMPLER_BINDING = 6;
export const FIRST_DRAW_BINDING = 7;
export const PARAM_BUFFER_BINDING = 9;
/** With the slots of a base, a family can have more than 6. The others continue from here. */
export const FIRST_EXTRA_BINDING = 10;
/** Added to a slot's binding for its own sampler, where `SAMPLER_BINDING` cannot serve all slots. */
export const SLOT_SAMPLER_BINDING_OFFSET = 32;

/** The visibility of group 1: the vertex, fragment and compute flags of `GPUShaderStage`. */
export const ALL_SHADER_STAGES = 7;
